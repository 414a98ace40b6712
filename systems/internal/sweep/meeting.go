package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/ecs"
)

// Meeting appends to dst those of a column that meet a living target.
func (x *Index) Meeting(dst []ecs.Entity, c *Column) []ecs.Entity {
	switch {
	case x.Len() == 0 || len(c.Entities) == 0:
		return dst
	case x.Len() <= few:
		return x.meetingFew(dst, c)
	}
	crowd, start := x.crowd, len(dst)
	for i := 0; ; i++ {
		var a area
		i, a = c.nextWithin(i, x.whole)
		if i < 0 {
			break
		}
		if b := crowd.frame.box(a); crowd.shadow.touches(b) {
			if f := c.At(i).Figure(); x.meetsAny(&f, b.probe(), crowd.root(), 0) {
				dst = append(dst, c.Entities[i])
			}
		}
	}
	// So many hits in one tick are the sign of a pile, and pay for building one.
	if !crowd.piled && len(dst)-start > max(x.Len()/16, few) {
		crowd.piled = true
		crowd.pile.build(x.entities, crowd.boxes)
	}
	return dst
}

func (x *Index) meetingFew(dst []ecs.Entity, c *Column) []ecs.Entity {
	i, a := c.nextWithin(0, x.whole)
	if i < 0 {
		return dst
	}
	var across, down strips
	for t, a := range x.areas {
		across.mark(a.min.X, a.max.X, 1<<(t&63))
		down.mark(a.min.Y, a.max.Y, 1<<(t&63))
	}
	for ; i >= 0; i, a = c.nextWithin(i+1, x.whole) {
		near := across.covering(a.min.X, a.max.X) & down.covering(a.min.Y, a.max.Y)
		if near != 0 && x.meetsOneOf(near, a, c.At(i)) {
			dst = append(dst, c.Entities[i])
		}
	}
	return dst
}

// nextWithin returns the first row from i on that may have been within an area
// in its step, and all that it may have covered; or -1. It calls nothing, so its
// loops stay in registers.
func (c *Column) nextWithin(i int, whole area) (int, area) {
	bodies := c.Bodies
	if c.Hitboxes == nil {
		for ; i < len(bodies); i++ {
			if a := swept(&bodies[i]); !whole.misses(a) {
				return i, a
			}
		}
		return -1, area{}
	}
	for hitboxes := c.Hitboxes[:len(bodies)]; i < len(bodies); i++ {
		if a := swept(&bodies[i]).grown(overhang(&bodies[i], &hitboxes[i])); !whole.misses(a) {
			return i, a
		}
	}
	return -1, area{}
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
