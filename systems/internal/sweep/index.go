package sweep

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
)

// An Index holds the targets of one tick.
type Index struct {
	world   *ecs.World
	targets []target
}

type target struct {
	entity ecs.Entity
	body   *components.Body
}

// Reset empties the index.
func (x *Index) Reset(w *ecs.World) { x.world, x.targets = w, x.targets[:0] }

// Add adds a column of targets.
func (x *Index) Add(entities []ecs.Entity, bodies []components.Body) {
	for i, e := range entities {
		x.targets = append(x.targets, target{e, &bodies[i]})
	}
}

// Build readies the index for First.
func (x *Index) Build() {}

// First returns the living target that b meets first, and of those the oldest.
func (x *Index) First(b *components.Body) (first ecs.Entity, found bool) {
	var when moment
	for _, t := range x.targets {
		m, ok := meet(b, t.body)
		if ok && x.world.Alive(t.entity) && (!found || m.before(when) || !when.before(m) && t.entity.Compare(first) < 0) {
			first, when, found = t.entity, m, true
		}
	}
	return first, found
}
