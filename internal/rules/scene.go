package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// Scene is the world as players see it. It is a seen.Source.
type Scene struct {
	// Origin is the world's tick that players call 0.
	Origin uint32

	game    *Game
	extras  []extraSource
	sources []*extraSource // scratch
	coursed *ecs.Query
	table   sceneTable
	entity  seen.Entity
	scanner
}

func (v *Scene) install(g *Game) {
	v.game, v.coursed = g, g.world.NewQuery(g.Course)
	v.scanner.install(g)
}

// An extraSource fills in some of the extras of the entities with a component.
type extraSource struct {
	in   func(*ecs.Table) bool
	fill func(t *ecs.Table, row int, x *seen.Extras)
}

// AddExtras has players told more of each entity that has the component c. Such
// an entity is published by its steps, even if it has a course.
func AddExtras[T any](g *Game, c ecs.Component[T], fill func(*T, *seen.Extras)) {
	g.Scene.extras = append(g.Scene.extras, extraSource{
		in:   func(t *ecs.Table) bool { return c.Peek(t) != nil },
		fill: func(t *ecs.Table, row int, x *seen.Extras) { fill(&c.Peek(t)[row], x) },
	})
}

// sourcesOf returns those of a table that has entities. Most are in their kind's first.
func (v *Scene) sourcesOf(k *Kind, t *ecs.Table) []*extraSource {
	first := t == k.Tables()[0]
	if first && k.sources != nil {
		return k.sources
	}
	v.sources = v.sources[:0]
	for i := range v.extras {
		if v.extras[i].in(t) {
			v.sources = append(v.sources, &v.extras[i])
		}
	}
	if first {
		k.sources = append([]*extraSource{}, v.sources...)
	}
	return v.sources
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

// Tick returns the tick as players count it, which is what extras go by.
func (v *Scene) Tick() uint32 { return v.game.world.Tick() - v.Origin }

// Pace implements seen.Source.
func (v *Scene) Pace() fixed.Duration { return v.game.world.Delta() }

// Targets implements seen.Source.
func (v *Scene) Targets(dst []fixed.Vec) []fixed.Vec {
	for _, s := range v.game.Ships.All() {
		if s.Alive() {
			dst = append(dst, bounded(s.Center()))
		}
	}
	return dst
}

// Locate implements seen.Source.
func (v *Scene) Locate(tell func(slot int, kind uint16, pos fixed.Vec)) {
	for t := range v.tables {
		for i, e := range t.entities {
			tell(e.Slot(), t.kind.index, t.bodies[i].Pos)
		}
	}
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
			v.entity.Expand(e, v.entity.Extras, t.kind.info.Size, v.Tick())
			if t.courses != nil {
				e.Course, e.Pace = t.courses[i], t.pace
			}
		}
	}
	return dst
}
