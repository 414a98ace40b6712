// Package pickup is a health pick-up that kills drop. It shows a plugin that is
// no enemy: its own component, kind, event, systems and tuning. A game would
// declare a ship.Pickup.
package pickup

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// Plugin is the plugin.
var Plugin = ecs.NewPlugin("pickup", 1, install)

type tuning struct {
	Chance fixed.Ratio `tune:"chance" help:"share of kills that drop one" min:"0" max:"1"`
	Heal   int         `tune:"heal" help:"health restored" min:"1"`
	Drift  fixed.Speed `tune:"drift" help:"speed to the left" min:"1"`
}

// medkit marks a pick-up.
type medkit struct{}

func install(w *ecs.World) {
	g := systems.Of(w)
	t := ecs.Tune(w, "pickup", tuning{Chance: 20 * fixed.Percent, Heal: 25, Drift: 140 * fixed.PixelPerSecond})
	medkits := ecs.Register[medkit](w)
	kind := g.NewKind(wire.Kind{Name: "pickup", Size: fixed.Pixels(30, 30), Looks: looks}, g.Motion, medkits)
	kind.OnSpawn(func(e ecs.Entity) { g.Motion.Get(e).Velocity.X = -t.Drift })
	healed := g.NewEvent("healed")
	destroyed := ecs.Events[systems.EnemyDestroyed](w)

	w.AddSystem(ecs.System{Name: "pickup-drop", Stage: ecs.Collisions, After: []string{"collisions"}, Run: func(rng *ecs.Rand) {
		for _, d := range destroyed.All() {
			if d.Killed && rng.Chance(t.Chance) {
				kind.Spawn(d.Center.Sub(kind.Size().Half()))
			}
		}
	}})
	w.AddSystem(ecs.System{Name: "pickup-collect", Stage: ecs.Collisions, After: []string{"collisions"}, Run: func(*ecs.Rand) {
		for e := range medkits.All() {
			if ship, ok := g.ShipTouching(g.Body.Get(e)); ok {
				gained := g.Heal(ship, t.Heal)
				healed(wire.Event{Entity: e.ID(), Kind: kind.Index(), Player: ship.Player, Pos: ship.Center(), Value: int32(gained)})
				w.Remove(e)
			}
		}
	}})
}

var looks = []wire.Look{{Color: 0x38d66b, Sprite: []string{
	"..++++++..",
	".+######+.",
	"+###oo###-",
	"+###oo###-",
	"+#oooooo#-",
	"+#oooooo#-",
	"+###oo###-",
	"+###oo###-",
	".-######-.",
	"..------..",
}}}
