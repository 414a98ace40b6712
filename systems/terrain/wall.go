// Package terrain puts walls on the field, and all of them stop shots. A Map is
// solid, and stands still or scrolls. A Wall is a block that hurts the ships
// which fly into it. Both are plugins, written as rows of text, and the Scroll of
// either is a step of a stage's script. docs/shooters.md is the guide.
package terrain

import (
	"cmp"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// A Look says how to draw a block.
type Look = wire.Look

func orGrey(looks []Look) []Look {
	if len(looks) == 0 {
		return []Look{{Shape: "box", Color: 0x5c677d}}
	}
	return looks
}

// A Wall declares a sort of block, and a pointer to it is a plugin. Only
// Name is required. Damage and Every can be tuned under [wall.NAME].
type Wall struct {
	// Name and Version are as in an enemy.Kind.
	Name    string
	Version int
	// Looks are one for every block, or three: for an inner block, one that is
	// open above, and one that is open below. It is a grey box if empty.
	Looks []Look
	// Size is that of a block as its map is written, before that is turned: 60 × 60 px if zero.
	Size fixed.Vec
	// Damage is what a ship that touches it takes, again after each Every: 20 and
	// 0.5 s if zero.
	Damage int            `tune:"damage" help:"health lost by touching it" min:"0"`
	Every  fixed.Duration `tune:"every" help:"least time between such losses" min:"0.01"`

	_ struct{}
}

func (k *Wall) size() fixed.Vec { return cmp.Or(k.Size, fixed.Pixels(60, 60)) }

// Info implements ecs.Plugin.
func (k *Wall) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: k.Name, Version: k.Version, Needs: []ecs.Plugin{driftPlugin}}
}

// Install implements ecs.Plugin.
func (k *Wall) Install(w *ecs.World) {
	g := systems.Of(w)
	n := ecs.Tune(w, "wall."+k.Name, Wall{Damage: cmp.Or(k.Damage, 20), Every: cmp.Or(k.Every, 500*fixed.Millisecond)})
	if min(k.size().X, k.size().Y) < 8*fixed.Pixel {
		panic("its Size is under 8 px: write it as in fixed.Pixels(60, 60)")
	}
	// By its role every client and bot knows to keep off it.
	drifts := ecs.Register[drift](w)
	kind := g.NewKind(wire.Kind{Name: k.Name, Role: wire.RoleEnemyMissile, Size: rules.Of(w).Field.TurnSize(k.size()), Looks: orGrey(k.Looks)}, drifts, g.Barrier)
	kind.OnSpawn(func(e ecs.Entity) { *g.Barrier.Get(e) = components.Barrier{Friendly: true, Hostile: true} })
	r, hazard := rules.Of(w), rules.Hazard{Kind: kind, Blow: rules.Blow{Damage: n.Damage, Kind: kind}, Every: n.Every}
	w.AddSystem(ecs.System{Name: k.Name, Stage: ecs.Collisions, After: []string{"collisions"}, Run: func(*ecs.Rand) {
		if kind.Count() == 0 {
			return
		}
		for _, ship := range g.Ships() {
			switch {
			case !ship.Alive() || !touches(g, kind, ship):
			case !r.Legacy.Keeps(legacy.HazardsShareTimers):
				r.Hazards.Touch(ship, hazard)
			case ship.Grace <= 0:
				ship.Grace = n.Every
				r.Damage.Deal(ship.Entity, hazard.Blow)
			}
		}
	}})
	r.Hazards.Use()
}

func touches(g *systems.Game, kind *systems.Kind, ship systems.Ship) bool {
	// The exact test is kept for the few columns that are near.
	reach := ship.Size.X + max(ship.Step.X, -ship.Step.X) + kind.Size().X
	if hitbox := g.Hitbox.Get(ship.Entity); hitbox != nil {
		reach += max(hitbox.Size.X, hitbox.Size.Y)
	}
	for _, t := range kind.Tables() {
		bodies := g.Body.Column(t)
		for i := range bodies {
			gap := bodies[i].Pos.X - ship.Pos.X
			if max(gap, -gap) < reach+max(bodies[i].Step.X, -bodies[i].Step.X) && g.Touching(t.Entities()[i], ship.Entity) {
				return true
			}
		}
	}
	return false
}
