package ship_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/ship"
)

type shield struct {
	Left fixed.Duration `tune:"time" help:"how long it can be held in all"`
}

var Shield = &ship.Gear[shield]{
	Name:   "shield",
	Button: ship.Button{Key: wire.Button1, Label: "Shield"},
	State:  shield{Left: 5 * fixed.Second},
	Tick: func(s ship.Ship, state *shield) {
		if s.Held(wire.Button1) {
			state.Left = max(state.Left-s.Delta(), 0)
		}
	},
	Hit: func(s ship.Ship, state *shield, hit ship.Hit) int {
		if s.Held(wire.Button1) && state.Left > 0 {
			return 0
		}
		return hit.Damage
	},
}

var Guard = &ship.Pod{
	Name: "guard", Looks: []ship.Look{{Shape: "ring", Color: 0xffc04d}},
	Radius: 70 * fixed.Pixel, Turn: 180 * fixed.Degree, Max: 2, Blocks: true,
}

var Gift = &ship.Pickup{
	Name: "gift", Looks: []ship.Look{{Shape: "star", Color: 0x38d66b}},
	Chance: 10 * fixed.Percent,
	Needs:  []ecs.Plugin{Guard, Shield},
	Taken: func(s ship.Ship) {
		Guard.Give(s)
		s.SetSpeed(min(s.Speed()+30*fixed.Percent, 190*fixed.Percent))
		ship.StateOf[shield](s).Left += fixed.Second
	},
}

var Turret = &enemy.Kind[struct{}]{
	Name: "turret", Health: 60, ShotEvery: fixed.Second, Looks: []enemy.Look{{Shape: "hexagon", Color: 0xff5d7d}},
	Born: func(e enemy.Enemy, _ *struct{}) {
		e.Game().Attach(e.Entity, components.Attachment{Carrier: e.Parent, Offset: fixed.Pixels(-40, -90)})
	},
}

// play returns a world of the plugins, with one player.
func play(plugins ...ecs.Plugin) *game.World {
	rules, err := game.NewRules(plugins...)
	if err != nil {
		log.Fatal(err)
	}
	w, err := game.New(rules, game.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := w.AddPlayer(1); err != nil {
		log.Fatal(err)
	}
	return w
}

func ExampleGear() {
	w := play(Shield)
	for _, keys := range []wire.Keys{wire.Button1, 0} {
		_ = w.ApplyKeys(1, keys, 0)
		w.Step()
		s, _ := ship.Get(w.Engine(), 1)
		s.Game().DamageShip(s.Ship, 30, nil)
		fmt.Println(s.Health)
	}
	// Output:
	// 100
	// 70
}

func ExamplePickup() {
	w := play(Gift)
	s, _ := ship.Get(w.Engine(), 1)
	Gift.Drop(w.Engine(), s.Center())
	w.Step()
	s, _ = ship.Get(w.Engine(), 1)
	fmt.Println(Guard.Count(s), "pod, at", s.Speed())
	// Output: 1 pod, at 130%
}

func Example_turret() {
	w := play(Turret, &enemy.Kind[struct{}]{
		Name: "fort", Health: 500, Speed: 60 * fixed.PixelPerSecond, Looks: Turret.Looks,
		Born: func(e enemy.Enemy, _ *struct{}) { e.Spawn("turret", e.Center()) },
	})
	s, _ := ship.Get(w.Engine(), 1)
	g := s.Game()
	g.Kind("fort").Spawn(fixed.Pixels(1000, 500))
	for range 60 {
		w.Step()
	}
	for turret := range g.Attachment.All() {
		fmt.Println(g.Body.Get(turret).Pos.X.Pixels(), g.Body.Get(turret).Pos.Y.Pixels())
	}
	// Output: 900 410
}
