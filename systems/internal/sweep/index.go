package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/ecs"
)

// An Index holds the targets of one tick. Each is looked for where it was when
// it was added, and then judged as it stands, since a hook may have moved it.
type Index struct {
	world    *ecs.World
	entities []ecs.Entity
	solids   []Solid
	areas    []area
	crowd    *crowd // nil until there are more than a few
}

// A crowd is what an index keeps of many targets.
type crowd struct {
	tree
	shadow   shadow
	pile     pile
	searches int // for a first target, since the tree was built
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
	if x.Len() <= few {
		return
	}
	if x.crowd == nil {
		x.crowd = new(crowd)
	}
	c := x.crowd
	c.searches = 0
	c.build(x.entities, x.areas)
	c.shadow.cast(c.boxes, c.frame.box(c.frame.whole))
}

// Meeting appends to dst those of a column that meet a living target.
func (x *Index) Meeting(dst []ecs.Entity, c *Column) []ecs.Entity {
	switch {
	case x.Len() == 0 || len(c.Entities) == 0:
		return dst
	case x.Len() <= few:
		return x.meetingFew(dst, c)
	}
	crowd := x.crowd
	for i := range c.Bodies {
		a := swept(&c.Bodies[i])
		if c.Hitboxes != nil {
			a = sweptAtAnyAngle(&c.Bodies[i], &c.Hitboxes[i])
		}
		if crowd.frame.whole.misses(a) {
			continue
		}
		if b := crowd.frame.box(a); crowd.shadow.touches(b) {
			if f := c.At(i).Figure(); x.meetsAny(&f, b.probe(), crowd.root(), 0) {
				dst = append(dst, c.Entities[i])
			}
		}
	}
	return dst
}

func (x *Index) meetingFew(dst []ecs.Entity, c *Column) []ecs.Entity {
	var across, down strips
	for i, a := range x.areas {
		across.mark(a.min.X, a.max.X, 1<<(i&63))
		down.mark(a.min.Y, a.max.Y, 1<<(i&63))
	}
	for i := range c.Bodies {
		var a area
		if c.Hitboxes == nil {
			a = swept(&c.Bodies[i])
		} else {
			a = sweptAtAnyAngle(&c.Bodies[i], &c.Hitboxes[i])
		}
		near := across.covering(a.min.X, a.max.X) & down.covering(a.min.Y, a.max.Y)
		if near != 0 && x.meetsOneOf(near, a, c.At(i)) {
			dst = append(dst, c.Entities[i])
		}
	}
	return dst
}

func (x *Index) meetsOneOf(targets uint64, a area, s Solid) bool {
	for ; targets != 0; targets &= targets - 1 {
		if t := bits.TrailingZeros64(targets); !x.areas[t].misses(a) {
			if f := s.Figure(); x.touches(&f, t) {
				return true
			}
		}
	}
	return false
}

func (x *Index) meetsAny(f *Figure, p probe, level, at int) bool {
	for children := x.crowd.levels[level][at].overlapping(p); children != 0; children &= children - 1 {
		child := at*fanout + bits.TrailingZeros(children)
		if level > 0 && x.meetsAny(f, p, level-1, child) || level == 0 && x.touches(f, x.crowd.leaf(child)) {
			return true
		}
	}
	return false
}

func (x *Index) touches(f *Figure, target int) bool {
	return x.world.Alive(x.entities[target]) && f.touchesSolid(&x.solids[target])
}
