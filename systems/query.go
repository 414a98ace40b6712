package systems

import (
	"iter"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Touching reports whether the hitboxes of two entities have overlapped at any
// moment of their last steps. It is false if either is gone or has no Body.
func (g *Game) Touching(a, b ecs.Entity) bool { return g.rules.Collisions.Touching(a, b) }

// Nearest returns the entity of a role whose centre is nearest to a point, and
// of several the oldest.
//
// Like Near and Along, it may be called from any system or hook, allocates
// nothing, and passes over dead ships and what has been removed. All three see
// a role as it stood when the running system first asked about it, and do not
// see what that system has spawned.
func (g *Game) Nearest(role wire.Role, to fixed.Vec) (ecs.Entity, bool) {
	return g.rules.Queries.Nearest(role, to)
}

// Near iterates over the entities of a role whose hitboxes reach into a circle:
// the nearest centre first, and of several the oldest. The loop may damage,
// remove, spawn and ask again.
func (g *Game) Near(role wire.Role, center fixed.Vec, radius fixed.Length) iter.Seq[ecs.Entity] {
	return g.rules.Queries.Near(role, center, radius)
}

// Along iterates over the entities of a role whose hitboxes a line passes
// through: in the order in which it enters them, and of several the oldest
// first. The loop is as free as that of Near.
func (g *Game) Along(role wire.Role, from, to fixed.Vec) iter.Seq[ecs.Entity] {
	return g.rules.Queries.Along(role, from, to)
}
