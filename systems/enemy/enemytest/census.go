package enemytest

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/net/wire"
)

// All returns the living entities of the named kind, oldest first.
func (a *Arena) All(kind string) []ecs.Entity {
	a.t.Helper()
	driver.Of(a.World.Engine()).Flush()
	var all []ecs.Entity
	for _, t := range a.kind(kind).Tables() {
		all = append(all, t.Entities()...)
	}
	slices.SortFunc(all, ecs.Entity.Compare)
	return all
}

// A Shot is a missile, bullet or beam, as it was fired.
type Shot struct {
	Tick uint32
	// Pos is the top-left corner of its picture.
	Pos      fixed.Vec
	Velocity fixed.Velocity
	// Kind is the name of its own kind, such as "enemy-missile".
	Kind string
	// Heading is the way that it flies or, for a beam, points.
	Heading fixed.Angle
	// Course is a bullet's, and otherwise zero.
	Course wire.Course
	// Entity is the shot itself, which may be gone.
	Entity ecs.Entity

	_ struct{}
}

// Shots returns all that enemies and their bullets have fired so far, in order.
// What hit a ship in the very tick of its firing is not among them.
func (a *Arena) Shots() []Shot { return slices.Clone(a.shots) }

// ShipShots is Shots for what ships and their pods have fired.
func (a *Arena) ShipShots() []Shot { return slices.Clone(a.fired) }

// settle makes what was spawned or removed take effect, and notes new shots.
func (a *Arena) settle() {
	driver.Of(a.World.Engine()).Flush()
	a.shots = a.appendNew(a.shots, wire.RoleEnemyMissile)
	a.fired = a.appendNew(a.fired, wire.RolePlayerMissile)
}

// appendNew appends the missiles of a role that are younger than all of shots.
func (a *Arena) appendNew(shots []Shot, role wire.Role) []Shot {
	known := len(shots)
	for _, k := range a.game.Kinds() {
		if k.Role() != role {
			continue
		}
		for _, t := range k.Tables() {
			if a.game.Barrier.Column(t) != nil && a.game.Missile.Column(t) == nil { // a wall
				continue
			}
			for _, e := range t.Entities() {
				if known == 0 || e.Compare(shots[known-1].Entity) > 0 {
					shots = append(shots, a.shot(e, k.Name()))
				}
			}
		}
	}
	slices.SortFunc(shots[known:], func(a, b Shot) int { return a.Entity.Compare(b.Entity) })
	return shots
}

func (a *Arena) shot(e ecs.Entity, kind string) Shot {
	g := a.game
	s := Shot{Tick: a.World.Tick(), Pos: g.Body.Get(e).Pos, Kind: kind, Entity: e}
	switch motion, course := g.Motion.Get(e), g.Course.Get(e); {
	case motion != nil:
		s.Velocity, s.Heading = motion.Velocity, motion.Velocity.Angle()
	case course != nil:
		s.Velocity, s.Heading, s.Course = course.Velocity(), course.Now().Heading, *course
	default: // a beam, whose picture points left
		s.Heading = (g.Display.Get(e).Angle + fixed.Left).Normal()
	}
	return s
}
