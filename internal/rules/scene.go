package rules

import (
	"math/bits"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// Scene is the world as players see it. It is a seen.Source.
type Scene struct {
	game    *Game
	extras  []extraSource
	coursed *ecs.Query
	table   sceneTable
	prints  [batch]uint64
	entity  seen.Entity
}

func (v *Scene) install(g *Game) { v.game, v.coursed = g, g.world.NewQuery(g.Course) }

// An extraSource fills in some of the extras of the entities with a component.
type extraSource struct {
	in   func(*ecs.Table) bool
	fill func(t *ecs.Table, row int, x *seen.Extras)
}

// addExtras has players told more of each entity that has the component c. Such
// an entity is published by its steps, even if it has a course.
func addExtras[T any](g *Game, c ecs.Component[T], fill func(*T, *seen.Extras)) {
	g.Scene.extras = append(g.Scene.extras, extraSource{
		in:   func(t *ecs.Table) bool { return c.Column(t) != nil },
		fill: func(t *ecs.Table, row int, x *seen.Extras) { fill(&c.Column(t)[row], x) },
	})
}

// tables yields each table that has something to see, in the order of the kinds.
func (v *Scene) tables(yield func(*sceneTable) bool) {
	driver.Of(v.game.world).Flush()
	for _, k := range v.game.Kinds.all {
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
func (v *Scene) Pace() fixed.Duration { return v.game.world.Delta() }

// A scan takes a batch of rows at a time. In a table of largeTable or more, the
// watcher is told of each batch beforehand.
const largeTable, batch = 512, 64

// Scan implements seen.Source.
func (v *Scene) Scan(w *seen.Watch) {
	for t := range v.tables {
		if v.culled(t) {
			v.scanNear(w, t)
			continue
		}
		for first := 0; first < len(t.entities); first += batch {
			v.scanBatch(w, t, first, min(first+batch, len(t.entities)))
		}
	}
}

func (v *Scene) scanBatch(w *seen.Watch, t *sceneTable, first, end int) {
	entities, bodies, prints := t.entities[first:end], t.bodies[first:end], v.prints[:end-first]
	if t.steady {
		t.fingerprints(first, prints, w.Tick)
	} else {
		clear(prints)
		if len(t.entities) >= largeTable && w.Prefetch != nil {
			for _, e := range entities {
				w.Prefetch(e.Slot())
			}
		}
	}
	changed := visit(w, entities, bodies, prints)
	for rest := changed; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		t.describe(first+i, prints[i], &v.entity)
		w.Report(&v.entity)
	}
	if w.Unchanged != nil {
		for i, e := range entities {
			if changed>>i&1 == 0 {
				w.Unchanged(e.Slot(), bodies[i].Pos)
			}
		}
	}
}

// visit returns a bit for each of a batch that is to be reported.
func visit(w *seen.Watch, entities []ecs.Entity, bodies []components.Body, prints []uint64) (changed uint64) {
	bodies, prints = bodies[:len(entities)], prints[:len(entities)]
	for i, e := range entities {
		if w.Visit(e.Slot(), bodies[i].Pos, prints[i]) {
			changed |= 1 << (i & 63)
		}
	}
	return changed
}

// ScanFresh implements seen.Source.
func (v *Scene) ScanFresh(w *seen.Watch) {
	g := v.game
	driver.Of(g.world).Flush()
	pace := g.world.Delta()
	if len(v.coursed.Tables()) == 0 {
		return
	}
	for _, k := range g.Kinds.all {
		if !isMissile(k.info.Role) || k.Count() == 0 {
			continue
		}
		for _, table := range k.Tables() {
			courses := g.Course.Column(table)
			i := nextFresh(courses, 0, pace)
			if i == len(courses) {
				continue
			}
			for t := v.table.open(v, k, table); t.steady && i < len(courses); i = nextFresh(courses, i+1, pace) {
				if v.culled(t) && !v.nearView(w, w.Scans, t, i) {
					continue
				}
				t.fingerprints(i, v.prints[:1], w.Tick)
				t.describe(i, v.prints[0], &v.entity)
				w.Report(&v.entity)
			}
		}
	}
}

// nextFresh returns the first row from i on whose course is no older than a tick.
//
//go:noinline
func nextFresh(courses []wire.Course, i int, pace fixed.Duration) int {
	for uint(i) < uint(len(courses)) && courses[i].Age > pace {
		i++
	}
	return i
}

// Entities appends every entity as players see it to dst.
func (v *Scene) Entities(dst []wire.Entity) []wire.Entity {
	for t := range v.tables {
		if t.kind.info.Role == wire.RoleReadout {
			continue
		}
		for i := range t.entities {
			var e *wire.Entity
			dst, e = seen.Append(dst)
			t.describe(i, 0, &v.entity)
			v.entity.Expand(e, v.entity.Extras, t.kind.info.Size)
			if t.courses != nil {
				e.Course, e.Pace = t.courses[i], t.pace
			}
		}
	}
	return dst
}
