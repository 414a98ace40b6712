package ship_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/hangar"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/ship"
)

const pps = fixed.PixelPerSecond

// flying returns a world whose ship is at 900, 500.
func flying(t *testing.T, plugins ...ecs.Plugin) gt.Arena {
	a := gt.New(t, 1, "ship.start = [900, 500]", plugins...)
	a.Step()
	return a
}

func fly(t *testing.T, a gt.Arena, in wire.Input, ticks int) {
	t.Helper()
	gt.Must(t, a.ApplyInput(1, in, 0))
	a.Run(ticks)
}

// velocity is in px/s.
func velocity(a gt.Arena) [2]fixed.Length {
	step := a.Player(1).Step
	return [2]fixed.Length{step.X * 60 / fixed.Pixel, step.Y * 60 / fixed.Pixel}
}

func TestAStickCountsOnlyWithAnalogControls(t *testing.T) {
	in := wire.Input{Move: wire.Stick{X: 50, Y: -25}, Aim: wire.AimAt(fixed.Down)}
	plain, twin := flying(t), flying(t, &game.Design{Name: "twin", Controls: ship.TwinStick})
	fly(t, plain, in, 1)
	fly(t, twin, in, 1)
	gt.Equal(t, "with no stick", velocity(plain), [2]fixed.Length{})
	gt.Equal(t, "with no aim", get(plain, 1).Facing(), fixed.Right)
	gt.Equal(t, "with one", velocity(twin), [2]fixed.Length{100, -50})
	fly(t, twin, wire.Input{Keys: wire.Left | wire.Down | wire.Shoot}, 1)
	gt.Equal(t, "a diagonal", velocity(twin), [2]fixed.Length{-141, 141})
	gt.Equal(t, "the step of a shot, along the aim that is kept", twin.All("player-missile")[0].Step, fixed.Pixels(0, 10))
}

func TestAShipGathersAndLosesSpeed(t *testing.T) {
	a := flying(t, hangar.TwinStick)
	for _, c := range []struct {
		keys  wire.Keys
		ticks int
		want  fixed.Length
	}{{wire.Right, 5, 100}, {wire.Right, 20, 200}, {0, 5, 150}, {wire.Right | wire.Button2, 10, 80}, {0, 20, 0}} {
		fly(t, a, wire.Input{Keys: c.keys}, c.ticks)
		gt.Equal(t, "the velocity", velocity(a), [2]fixed.Length{c.want, 0})
	}
}

func TestAShipTurnsThrustsCoastsAndWraps(t *testing.T) {
	a := flying(t, hangar.Inertia)
	fly(t, a, wire.Input{Keys: wire.Up}, 20)
	fly(t, a, wire.Input{Keys: wire.Right}, 30)
	gt.Equal(t, "where it points", get(a, 1).Facing(), fixed.Down)
	gt.Equal(t, "how it coasts", velocity(a), [2]fixed.Length{100, 0})
	fly(t, a, wire.Input{Keys: wire.Down}, 10)
	gt.Equal(t, "after a thrust backwards", velocity(a), [2]fixed.Length{100, -50})
	fly(t, a, wire.Input{}, 600)
	if s := a.Player(1); s.Pos.X > 200*fixed.Pixel || s.Pos.Y < 1000*fixed.Pixel {
		t.Errorf("the ship is at %v, and has not come in at the left and the bottom", s.Pos)
	}
	gt.Equal(t, "after wrapping", velocity(a), [2]fixed.Length{100, -50})
	fly(t, a, wire.Input{Keys: wire.Up}, 900)
	gt.Equal(t, "its top speed", velocity(a)[1], 200)
}

func TestADashGoesItsDistanceAndProtects(t *testing.T) {
	for _, speed := range []int{50, 100, 130} {
		a := flying(t, hangar.TwinStick)
		a.SetSpeed(speed)
		fly(t, a, wire.Input{Keys: wire.Button1, Aim: wire.AimAt(fixed.Up)}, 1)
		a.Game.DamageShip(a.Player(1), 10, nil)
		gt.Equal(t, "the health in a dash", a.Player(1).Health, 100)
		a.Run(200)
		gt.Equal(t, "the place after one dash", a.Player(1).Pos, fixed.Pixels(900, 260))
		a.Game.DamageShip(a.Player(1), 10, nil)
		gt.Equal(t, "the health after it", a.Player(1).Health, 90)
	}
	a := flying(t, hangar.TwinStick)
	fly(t, a, wire.Input{Keys: wire.Button1}, 1)
	fly(t, a, wire.Input{}, 1)
	fly(t, a, wire.Input{Keys: wire.Button1}, 67)
	gt.Equal(t, "dashing in the cooldown", get(a, 1).Dashing(), false)
	a.Step()
	gt.Equal(t, "dashing after it", get(a, 1).Dashing(), true)
}

func TestEachChangeOfSpeedLastsAsLongAsItWasAskedFor(t *testing.T) {
	for _, lasts := range []int{1, 9, 17, 18, 40} {
		a, fast := flying(t), 0
		a.Hold(1, wire.Left)
		for tick := range 70 {
			if tick == 0 || tick == lasts {
				get(a, 1).SetSpeed(6*fixed.One - get(a, 1).Speed())
			}
			if a.Step(); velocity(a)[0] == -1000 {
				fast++
			}
		}
		gt.Equal(t, "the ticks at 500%", fast, lasts)
	}
}

func TestWhatAButtonCausesDoesNotWait(t *testing.T) {
	a := flying(t, &ship.Gear[struct{}]{Name: "boost", Button: ship.Button{Key: wire.Button1, Label: "Boost"}, Tick: func(s ship.Ship, _ *struct{}) {
		if s.SetSpeed(fixed.One); s.Held(wire.Button1) {
			s.SetSpeed(2 * fixed.One)
		}
	}})
	fly(t, a, wire.Input{Keys: wire.Right | wire.Button1}, 2)
	gt.Equal(t, "the speed after the press", velocity(a)[0], 400)
	fly(t, a, wire.Input{Keys: wire.Right}, 2)
	gt.Equal(t, "the speed after the release", velocity(a)[0], 200)
}

func TestMistakesInFlightNameTheField(t *testing.T) {
	button := ship.Button{Key: wire.Button1, Label: "A"}
	with := func(c ship.Controls, plugins ...ecs.Plugin) ecs.Plugin {
		return &game.Design{Name: "wrong", Controls: c, Plugins: plugins}
	}
	named := func(keys string) ecs.Plugin {
		return &ship.Stance{Name: "a", Button: ship.Button{Key: wire.Button1, Label: "A", Default: keys}}
	}
	for want, plugin := range map[string]ecs.Plugin{
		"Controls.Accel":         with(ship.Controls{Accel: 3}),
		"a Drag and no Accel":    with(ship.Controls{Drag: 90 * pps}),
		"Controls.Turn":          with(ship.Controls{Turn: 240}),
		"Controls.Wrap":          &game.Design{Name: "wrong", View: fixed.Pixels(800, 600), Controls: ship.Controls{Wrap: true}},
		"both have the key Z":    with(ship.Controls{Fire: "Z"}, named("Shift Z")),
		`the key "shift"`:        named("shift"),
		"which the page keeps":   named("P"),
		"its Speed":              &ship.Stance{Name: "a", Button: button, Speed: 40},
		"must be a *weapon.Kind": &ship.Stance{Name: "a", Button: button, Weapon: counter},
		"its Distance":           &ship.Dash{Button: button, Distance: 240, Time: fixed.Second},
	} {
		_, err := game.NewRules(plugin)
		gt.Says(t, err, want)
	}
}
