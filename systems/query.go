package systems

import (
	"fmt"
	"iter"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/sweep"
)

// maxRadius is beyond any field, and keeps a query's sums within 64 bits.
const maxRadius = 100_000_000 * fixed.Pixel

// maxNestedFinds bounds the memory of a chain reaction in a dense crowd.
const maxNestedFinds = 4 << 20

// queries holds what Nearest, Near and Along keep from call to call.
type queries struct {
	roles [wire.RoleEnemyMissile + 1]*survey
	// found is a stack: the finds of a loop lie above those of the loops around it.
	found   []sweep.Find
	cleared []ecs.Entity
}

// A survey is where the entities of a role stood, when a system first asked.
type survey struct {
	sweep.Atlas
	tick   uint32
	system string
}

func (q *queries) forget() {
	q.found = q.found[:0]
	for _, s := range q.roles {
		if s != nil {
			s.system = ""
		}
	}
}

func (g *Game) survey(role wire.Role) *sweep.Atlas {
	s := g.queries.roles[role]
	if s == nil {
		s = new(survey)
		g.queries.roles[role] = s
	}
	tick, system := g.world.Tick(), g.world.Running()
	if system != "" && s.system == system && s.tick == tick {
		return &s.Atlas
	}
	s.tick, s.system = tick, system
	s.Reset(g.world)
	for _, k := range g.kinds {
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

// Nearest returns the entity of a role whose centre is nearest to a point, and
// of several the oldest.
//
// Like Near and Along, it may be called from any system or hook, allocates
// nothing, and passes over dead ships and what has been removed. All three see
// a role as it stood when the running system first asked about it, and do not
// see what that system has spawned.
func (g *Game) Nearest(role wire.Role, to fixed.Vec) (ecs.Entity, bool) {
	nearest := g.survey(role).Nearest(to)
	return nearest.Entity, nearest.Found()
}

// Near iterates over the entities of a role whose hitboxes reach into a circle:
// the nearest centre first, and of several the oldest. The loop may damage,
// remove, spawn and ask again.
func (g *Game) Near(role wire.Role, center fixed.Vec, radius fixed.Length) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		g.visit(g.survey(role).Near(g.queries.found, center, min(max(radius, 0), maxRadius)), yield)
	}
}

// Along iterates over the entities of a role whose hitboxes a line passes
// through: in the order in which it enters them, and of several the oldest
// first. The loop is as free as that of Near.
func (g *Game) Along(role wire.Role, from, to fixed.Vec) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		g.visit(g.survey(role).Along(g.queries.found, from, to), yield)
	}
}

// visit yields the finds that a search has put on top of the stack.
func (g *Game) visit(stack []sweep.Find, yield func(ecs.Entity) bool) {
	q := &g.queries
	start := len(q.found)
	if start > 0 && len(stack) > maxNestedFinds {
		panic(fmt.Errorf("loops over Near and Along hold %d entities inside one another: look for a hook that damages whatever called it", len(stack)))
	}
	q.found = stack
	for _, f := range stack[start:] {
		if g.world.Alive(f.Entity) && !yield(f.Entity) {
			break
		}
	}
	q.found = q.found[:start]
}

// ClearBullets removes the enemies' missiles whose hitboxes reach into a circle,
// and returns how many. Each is a MissileDestroyed with no Target. It leaves
// what has their role but no Missile component, such as a beam.
func (g *Game) ClearBullets(center fixed.Vec, radius fixed.Length) int {
	circle, cleared := sweep.Circle(center, min(max(radius, 0), maxRadius)), g.queries.cleared[:0]
	for _, k := range g.kinds {
		for _, t := range k.Tables() {
			if k.info.Role != wire.RoleEnemyMissile || g.Missile.Column(t) == nil {
				continue
			}
			c := g.column(t)
			for i, e := range c.Entities {
				f := c.At(i).Figure()
				f.Step = fixed.Vec{}
				if circle.Touches(&f) && g.world.Alive(e) {
					cleared = append(cleared, e)
				}
			}
		}
	}
	slices.SortFunc(cleared, ecs.Entity.Compare)
	for _, e := range cleared {
		g.events.spent.Emit(MissileDestroyed{Missile: e, Kind: g.KindOf(e)})
		g.world.Remove(e)
	}
	g.queries.cleared = cleared
	return len(cleared)
}
