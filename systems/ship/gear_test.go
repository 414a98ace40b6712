package ship_test

import (
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/ship"
)

func get(a gt.Arena, id wire.PlayerID) ship.Ship {
	s, _ := ship.Get(a.Engine(), id)
	return s
}

type counts struct {
	Left                             int `tune:"left" help:"uses"`
	Born, Pressed, Held, Fired, Died int
}

var counter = &ship.Gear[counts]{
	Name: "counter", Button: ship.Button{Key: wire.Button2, Label: "Count"}, State: counts{Left: 3},
	Born:    func(_ ship.Ship, c *counts) { c.Born++ },
	Pressed: func(_ ship.Ship, c *counts) { c.Pressed++ },
	Died:    func(_ ship.Ship, c *counts) { c.Died++ },
	Tick: func(s ship.Ship, c *counts) {
		if s.Held(wire.Button2) {
			c.Held++
		}
	},
	Fired: func(s ship.Ship, c *counts, _ ecs.Entity) {
		c.Fired++
		s.Game().FirePlayerMissile(s.Ship)
	},
}

func TestAButtonIsPressedOnceAndHeldOn(t *testing.T) {
	a := gt.New(t, 2, "gear.counter.left = 7\n", counter)
	for _, keys := range []wire.Keys{wire.Button2, wire.Button2, wire.Button2 | wire.Up, wire.Button1, wire.Button2, 0} {
		a.Hold(1, keys)
		a.Step()
	}
	gt.Equal(t, "player 1", *ship.StateOf[counts](get(a, 1)), counts{Left: 7, Born: 1, Pressed: 2, Held: 4})
	gt.Equal(t, "player 2", *ship.StateOf[counts](get(a, 2)), counts{Left: 7, Born: 1})
}

func TestEveryShotIsHeardOfAndAHookMayFire(t *testing.T) {
	a := gt.New(t, 1, "", counter)
	a.Hold(1, wire.Shoot)
	a.Step()
	gt.Equal(t, "the hook's calls", ship.StateOf[counts](get(a, 1)).Fired, 1)
	gt.Equal(t, "the events", len(gt.Events[systems.ShotFired](a)), 2)
}

func TestHooksChangeHitsAndScores(t *testing.T) {
	var by []string
	armour := &ship.Gear[struct{}]{
		Name: "armour",
		Hit: func(s ship.Ship, _ *struct{}, hit ship.Hit) int {
			by = append(by, hit.By.Name())
			s.Game().DamageShip(s.Ship, 1, nil)
			return hit.Damage / 2
		},
		Scored: func(_ ship.Ship, _ *struct{}, points int) int { return 3 * points },
	}
	a := gt.New(t, 1, "", armour)
	a.Game.DamageShip(a.Player(1), 150, a.Game.Kind("rock"))
	gt.Equal(t, "the health", a.Player(1).Health, 24)
	get(a, 1).Protect(fixed.Second)
	a.Run(59)
	a.Game.DamageShip(a.Player(1), 10, a.Game.Kind("rock"))
	gt.Equal(t, "the health while protected", a.Player(1).Health, 24)
	a.Step()
	gt.Equal(t, "protected after a second", get(a, 1).Protected(), false)
	gt.Equal(t, "what hit", slices.Equal(by, []string{"rock"}), true)

	a.Game.Damage(a.Spawn("rock", 900, 900), 100, 1)
	gt.Equal(t, "the score", a.Player(1).Score, 21)
}

func TestASpeedComesIntoForceAfterItsDelay(t *testing.T) {
	focus := &ship.Gear[struct{}]{Name: "focus", Button: ship.Button{Key: wire.Button1, Label: "Focus", Speed: 50 * fixed.Percent}}
	a := gt.New(t, 2, "", focus)
	a.Hold(1, wire.Right)
	a.Hold(2, wire.Right)
	speed := func(id wire.PlayerID) fixed.Speed { return fixed.Speed(a.Player(id).Step.X/100) / fixed.PixelPerSecond }
	for range 17 {
		get(a, 1).SetSpeed(130 * fixed.Percent)
		a.Step()
	}
	gt.Equal(t, "the speed before the delay is over", speed(1), 200)
	a.Step()
	gt.Equal(t, "the speed after it", speed(1), 260)
	gt.Equal(t, "the other ship's", speed(2), 200)
	a.Hold(1, wire.Right|wire.Button1)
	a.Step()
	gt.Equal(t, "the speed with the button held", speed(1), 130)
}

func TestAGameGoesOnUntilTheLastLife(t *testing.T) {
	a := gt.New(t, 1, "", &ship.Lives{Count: 2}, counter)
	a.Player(1).Pos = fixed.Pixels(500, 500)
	a.Game.DamageShip(a.Player(1), 100, nil)
	a.Run(119)
	gt.Equal(t, "alive before two seconds", a.Alive(1), false)
	gt.Equal(t, "over", a.Over(), false)
	a.Step()
	s := get(a, 1)
	gt.Equal(t, "the health", s.Health, 100)
	gt.Equal(t, "the place", s.Pos, fixed.Pixels(100, 100))
	gt.Equal(t, "the lives", s.Lives(), 1)
	gt.Equal(t, "protected", s.Protected(), true)
	a.Run(180)
	a.Game.DamageShip(a.Player(1), 100, nil)
	gt.Equal(t, "over", a.Over(), true)
	gt.Equal(t, "the hooks' calls", *ship.StateOf[counts](get(a, 1)), counts{Left: 3, Born: 2, Died: 2})
}

func TestGearDrawsFromAStreamThatIsSaved(t *testing.T) {
	lucky := &ship.Gear[struct{}]{Name: "lucky", Tick: func(s ship.Ship, _ *struct{}) { s.Score += ecs.Between(s.Rand(), 1, 1000) }}
	a := gt.New(t, 1, "", lucky)
	a.Run(1)
	first := get(a, 1).Score
	saved, err := a.Save(nil)
	gt.Must(t, err)
	loaded, _, err := game.Load(a.Rules(), saved)
	gt.Must(t, err)
	a.Run(1)
	loaded.Step()
	gt.Equal(t, "the second draw is the first", get(a, 1).Score == 2*first, false)
	gt.Equal(t, "the loaded world", loaded.Digest(), a.Digest())
}

func TestMistakesInGearAreNamed(t *testing.T) {
	button := func(b ship.Button) ecs.Plugin { return &ship.Gear[struct{}]{Name: "other", Button: b} }
	for want, plugin := range map[string]ecs.Plugin{
		"wire.Button1 to":     button(ship.Button{Key: wire.Shoot, Label: "Fire"}),
		"1 to 16 characters":  button(ship.Button{Key: wire.Button1, Label: "two\nlines"}),
		"have the same Key":   button(ship.Button{Key: wire.Button2, Label: "Bomb"}),
		"50 * fixed.Percent":  button(ship.Button{Key: wire.Button1, Label: "Slow", Speed: 50}),
		"a type of its own":   &ship.Gear[counts]{Name: "other"},
		"and no Button":       &ship.Gear[struct{}]{Name: "other", Pressed: func(ship.Ship, *struct{}) {}},
		"no Taken hook":       &ship.Pickup{Name: "other", Looks: gt.Box},
		"as in 60 * fixed.Pi": &ship.Pod{Name: "other", Looks: gt.Box, Radius: 60},
	} {
		_, err := game.NewRules(counter, plugin)
		gt.Says(t, err, `"other"`, want)
	}
}
