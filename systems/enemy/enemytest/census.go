package enemytest

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// All returns the living entities of the named kind, oldest first.
func (a *Arena) All(kind string) []ecs.Entity {
	a.t.Helper()
	a.World.Engine().Flush()
	var all []ecs.Entity
	for _, t := range a.kind(kind).Tables() {
		all = append(all, t.Entities()...)
	}
	slices.SortFunc(all, ecs.Entity.Compare)
	return all
}

// A Shot is an enemy's missile, as it was fired.
type Shot struct {
	Tick     uint32
	Pos      fixed.Vec
	Velocity fixed.Velocity

	id uint32
}

// Shots returns every missile that enemies have fired so far, in order. One
// that hit a ship in the very tick of its firing is not among them.
func (a *Arena) Shots() []Shot { return slices.Clone(a.shots) }

// settle makes what was spawned or removed take effect, and notes new shots.
func (a *Arena) settle() {
	w, known := a.World, len(a.shots)
	w.Engine().Flush()
	kinds := w.Rules().Catalogue().Kinds
	for e, motion := range a.game.Motion.All() {
		if k := a.game.KindOf(e); k != nil && e.ID() > a.newest && kinds[k.Index()].Role == wire.RoleEnemyMissile {
			a.shots = append(a.shots, Shot{w.Tick(), a.game.Body.Get(e).Pos, motion.Velocity, e.ID()})
		}
	}
	if fired := a.shots[known:]; len(fired) > 0 {
		slices.SortFunc(fired, func(a, b Shot) int { return cmp.Compare(a.id, b.id) })
		a.newest = fired[len(fired)-1].id
	}
}
