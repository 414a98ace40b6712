package sweep

import (
	"github.com/sortie-engine/sortie/ecs"
)

// An Index holds the targets of one tick. Each is looked for where it was when
// it was added, and then judged as it stands, since a hook may have moved it.
type Index struct {
	world    *ecs.World
	entities []ecs.Entity
	solids   []Solid
	areas    []area
	whole    area   // holds all the others
	crowd    *crowd // nil until there are more than a few
}

// A crowd is what an index keeps of many targets.
type crowd struct {
	tree
	shadow shadow
	pile   pile
	piled  bool // the pile has been built
}

// Reset empties the index. Targets that are not Alive in w are passed over.
func (x *Index) Reset(w *ecs.World) {
	x.world, x.entities, x.solids, x.areas = w, x.entities[:0], x.solids[:0], x.areas[:0]
}

// Len returns how many targets have been added.
func (x *Index) Len() int { return len(x.entities) }

// Add adds a target, whose components must stay in place until the next Reset.
func (x *Index) Add(e ecs.Entity, s Solid) {
	a := swept(s.Body)
	if s.Hitbox != nil {
		f := s.shaped()
		a = swept(&f.Body)
	}
	x.entities, x.solids, x.areas = append(x.entities, e), append(x.solids, s), append(x.areas, a)
}

// AddColumn adds each of a column.
func (x *Index) AddColumn(c *Column) {
	if c.Hitboxes != nil {
		for i, e := range c.Entities {
			x.Add(e, c.At(i))
		}
		return
	}
	start, end := x.Len(), x.Len()+len(c.Bodies)
	x.entities, x.solids, x.areas = append(x.entities, c.Entities...), resize(x.solids, end), resize(x.areas, end)
	solids, areas := x.solids[start:end], x.areas[start:end]
	for i := range c.Bodies {
		solids[i], areas[i] = Solid{Body: &c.Bodies[i]}, swept(&c.Bodies[i])
	}
}

// Build readies the index for searches.
func (x *Index) Build() {
	if x.Len() > 0 {
		x.whole = bounds(x.areas)
	}
	if x.Len() <= few {
		return
	}
	if x.crowd == nil {
		x.crowd = new(crowd)
	}
	c := x.crowd
	c.piled = false
	c.build(x.entities, x.areas, x.whole)
	c.shadow.cast(c.boxes, c.frame.box(c.frame.whole))
}
