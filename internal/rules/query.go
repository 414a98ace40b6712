package rules

import (
	"fmt"
	"iter"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
	"github.com/sortie-engine/sortie/net/wire"
)

// maxRadius is beyond any field, and keeps a query's sums within 64 bits.
const maxRadius = 100_000_000 * fixed.Pixel

// maxNestedFinds bounds the memory of a chain reaction in a dense crowd.
const maxNestedFinds = 4 << 20

// Queries holds what Nearest, Near and Along keep from call to call.
type Queries struct {
	game  *Game
	roles [wire.RoleEnemyMissile + 1]*roleIndex
	// found is a stack: the finds of a loop lie above those of the loops around it.
	found []ecs.Entity
}

// A roleIndex is where the entities of a role stood, when a system first asked.
type roleIndex struct {
	sweep.Atlas
	tick   uint32
	system string
}

func (q *Queries) install(g *Game) {
	q.game = g
	g.world.OnRestore(q.forget)
}

func (q *Queries) forget() {
	q.found = q.found[:0]
	for _, s := range q.roles {
		if s != nil {
			s.system = ""
		}
	}
}

func (q *Queries) atlas(role wire.Role) *sweep.Atlas {
	g := q.game
	s := q.roles[role]
	if s == nil {
		s = new(roleIndex)
		q.roles[role] = s
	}
	tick, system := g.world.Tick(), g.world.Running()
	if system != "" && s.system == system && s.tick == tick {
		return &s.Atlas
	}
	s.tick, s.system = tick, system
	s.Reset(g.world)
	for _, k := range g.Kinds.all {
		if k.info.Role != role {
			continue
		}
		for _, t := range k.Tables() {
			c := g.column(t)
			for i, e := range c.Entities {
				if role != wire.RoleShip || g.Hull.Column(t)[i].Health > 0 {
					s.Add(e, c.At(i))
				}
			}
		}
	}
	return &s.Atlas
}

// Nearest returns the entity of a role whose centre is nearest to a point, and of
// several the oldest.
func (q *Queries) Nearest(role wire.Role, to fixed.Vec) (ecs.Entity, bool) {
	return q.atlas(role).Nearest(to)
}

// Near iterates over the entities of a role whose hitboxes reach into a circle: the
// nearest centre first, and of several the oldest.
func (q *Queries) Near(role wire.Role, center fixed.Vec, radius fixed.Length) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		q.near(role, center, min(max(radius, 0), maxRadius), yield)
	}
}

func (q *Queries) near(role wire.Role, center fixed.Vec, radius fixed.Length, yield func(ecs.Entity) bool) {
	for atlas, last := q.atlas(role), (sweep.Neighbour{}); ; {
		stack, more := atlas.Near(q.found, center, radius, &last)
		for more && q.game.world.Running() == "" { // between ticks, a query within the loop would fill the atlas anew
			stack, more = atlas.Near(stack, center, radius, &last)
		}
		if !q.visit(stack, yield) || !more {
			return
		}
	}
}

// Along iterates over the entities of a role whose hitboxes a line passes through: in
// the order in which it enters them, and of several the oldest first.
func (q *Queries) Along(role wire.Role, from, to fixed.Vec) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		q.visit(q.atlas(role).Along(q.found, from, to), yield)
	}
}

// visit yields the finds that a search has put on top of the stack, and reports whether the loop wants more.
func (q *Queries) visit(stack []ecs.Entity, yield func(ecs.Entity) bool) (more bool) {
	start := len(q.found)
	if start > 0 && len(stack) > maxNestedFinds {
		panic(fmt.Errorf("loops over Near and Along hold %d entities inside one another: look for a hook that damages whatever called it", len(stack)))
	}
	q.found, more = stack, true
	for _, e := range stack[start:] {
		if q.game.world.Alive(e) && !yield(e) {
			more = false
			break
		}
	}
	q.found = q.found[:start]
	return more
}
