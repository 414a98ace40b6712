package systems

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// view is the world as players see it. It is a seen.Source.
type view struct {
	game    *Game
	extras  []extraSource
	table   viewTable
	entity  seen.Entity
	bySlots []wire.Entity
}

// An extraSource fills in some of the extras of the entities with a component.
type extraSource struct {
	in   func(*ecs.Table) bool
	fill func(t *ecs.Table, row int, x *seen.Extras)
}

// addExtras has players told more of each entity that has the component c. Such
// an entity is published by its steps, even if it has a course.
func addExtras[T any](g *Game, c ecs.Component[T], fill func(*T, *seen.Extras)) {
	g.view.extras = append(g.view.extras, extraSource{
		in:   func(t *ecs.Table) bool { return c.Column(t) != nil },
		fill: func(t *ecs.Table, row int, x *seen.Extras) { fill(&c.Column(t)[row], x) },
	})
}

// tables yields each table that has something to see, in the order of the kinds.
func (v *view) tables(yield func(*viewTable) bool) {
	v.game.world.Flush()
	for _, k := range v.game.kinds {
		if k.Count() == 0 {
			continue
		}
		for _, t := range k.Tables() {
			if len(t.Entities()) > 0 && !yield(v.table.open(v, k, t)) {
				return
			}
		}
	}
}

// Pace implements seen.Source.
func (v *view) Pace() fixed.Duration { return v.game.world.Delta() }

// In a table of largeTable entities or more, a watcher is told of a batch at a time.
const largeTable, batch = 512, 32

// Scan implements seen.Source.
func (v *view) Scan(w *seen.Watch) {
	for t := range v.tables {
		expecting := !t.steady && len(t.entities) >= largeTable && w.Expect != nil
		for i, e := range t.entities {
			if expecting && i%batch == 0 {
				for _, next := range t.entities[i:min(i+batch, len(t.entities))] {
					w.Expect(next.Slot())
				}
			}
			var fingerprint uint64
			if t.steady {
				fingerprint = t.fingerprint(i, w.Tick)
			}
			if w.Visit(e.Slot(), t.bodies[i].Pos, fingerprint) {
				t.describe(i, fingerprint, &v.entity)
				w.Report(&v.entity)
			} else if w.Unchanged != nil {
				w.Unchanged(e.Slot(), t.bodies[i].Pos)
			}
		}
	}
}

// ScanFresh implements seen.Source.
func (v *view) ScanFresh(w *seen.Watch) {
	g := v.game
	g.world.Flush()
	pace := g.world.Delta()
	for _, k := range g.kinds {
		if !isMissile(k.info.Role) || k.Count() == 0 {
			continue
		}
		for _, table := range k.Tables() {
			var t *viewTable
			courses := g.Course.Column(table)
			for i := range courses {
				if courses[i].Age > pace {
					continue
				}
				if t == nil {
					t = v.table.open(v, k, table)
				}
				if t.steady {
					t.describe(i, t.fingerprint(i, w.Tick), &v.entity)
					w.Report(&v.entity)
				}
			}
		}
	}
}

// entities returns every entity as players see it, indexed by slot, with ID 0 in the gaps.
func (v *view) entities() []wire.Entity {
	for i := range v.bySlots {
		v.bySlots[i].ID = 0
	}
	for t := range v.tables {
		for i, e := range t.entities {
			for e.Slot() >= len(v.bySlots) {
				v.bySlots = append(v.bySlots, wire.Entity{})
			}
			t.describe(i, 0, &v.entity)
			v.bySlots[e.Slot()] = v.entity.Entity
		}
	}
	return v.bySlots
}

// details appends every entity as players see it to dst.
func (v *view) details(dst []wire.Detail) []wire.Detail {
	for t := range v.tables {
		for i := range t.entities {
			t.describe(i, 0, &v.entity)
			d := v.entity.Extras.Detail(&v.entity.Entity, t.kind.info.Size)
			if t.courses != nil {
				d.Course, d.Pace = t.courses[i], t.pace
			}
			dst = append(dst, d)
		}
	}
	return dst
}
