package sweep

import (
	"cmp"
	"math/bits"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A Find is an entity that a search has met. The zero Find is none. It is small
// enough to stay in registers.
type Find struct {
	Entity ecs.Entity
	when   moment
}

// Found reports whether f is not the zero Find.
func (f Find) Found() bool { return f.Entity.ID() != 0 }

// Before reports whether f was met strictly earlier in the tick than o.
func (f Find) Before(o Find) bool { return f.when.before(o.when) }

// Share returns the part of a whole step that was flown before the meeting.
func (f Find) Share(step fixed.Length) fixed.Length {
	hi, lo := bits.Mul64(uint64(step), min(f.when.num, f.when.den))
	share, _ := bits.Div64(hi, lo, f.when.den)
	return fixed.Length(share)
}

// Meets returns the meeting of f with the figure of an entity, if there is one.
func (f *Figure) Meets(e ecs.Entity, o *Figure) Find {
	if when, ok := f.meet(o); ok {
		return Find{Entity: e, when: when}
	}
	return Find{}
}

// ByMoment orders meetings: the earliest first, and then the oldest entity.
func ByMoment(a, b Find) int {
	if a.when.num|b.when.num == 0 { // as where many overlap
		return a.Entity.Compare(b.Entity)
	}
	return cmp.Or(order(a.Before(b), b.Before(a)), a.Entity.Compare(b.Entity))
}

func order(less, more bool) int {
	switch {
	case less:
		return -1
	case more:
		return 1
	}
	return 0
}

// Met appends every living target that f meets, in no order.
func (x *Index) Met(dst []Find, f *Figure) []Find {
	add := func(target int) {
		if find := x.find(f, target); find.Found() {
			dst = append(dst, find)
		}
	}
	a := swept(&f.Body)
	x.widen(a)
	if len(x.areas) > few {
		x.crowd.visit(f.Body, add)
		return dst
	}
	for i := range x.areas {
		if !x.areas[i].misses(a) {
			add(i)
		}
	}
	return dst
}

func (x *Index) find(f *Figure, target int) Find {
	if e := x.entities[target]; x.world.Alive(e) {
		if when, ok := f.meetSolid(&x.solids[target]); ok {
			return Find{Entity: e, when: when}
		}
	}
	return Find{}
}

// A search is the state of one look for the first target.
type search struct {
	figure *Figure
	probe  probe
	first  Find
	birth  int32
}

// First returns the living target that f meets first, and of those the oldest.
func (x *Index) First(f *Figure) Find {
	a := swept(&f.Body)
	x.widen(a)
	if len(x.areas) == 0 || x.whole.misses(a) {
		return Find{}
	}
	s := &search{figure: f}
	if len(x.areas) <= few {
		for i := range x.areas {
			if !x.areas[i].misses(a) {
				s.consider(x.find(f, i))
			}
		}
		return s.first
	}
	c := x.crowd
	if c.hasOverlaps {
		start := a
		if x.Still {
			start = outset(&f.Body)
		}
		if first := x.oldestAtStart(f, c.frame.box(start).probe()); first.Found() {
			return first
		}
	}
	s.probe = c.frame.box(a).probe()
	x.descend(s, c.root(), 0)
	return s.first
}

func (s *search) consider(f Find) bool {
	better := f.Found() && (!s.first.Found() || ByMoment(f, s.first) < 0)
	if better {
		s.first = f
	}
	return better
}

// descend visits a node's children oldest first. Once a target is met at the
// very start of the tick only an older one can beat it, which keeps a search
// inside many targets short.
func (x *Index) descend(s *search, level, at int) {
	c := x.crowd
	n := &c.levels[level][at]
	for children := n.overlapping(s.probe); children != 0; {
		i := n.oldest(children)
		children &^= 1 << i
		child := at*fanout + i
		switch {
		case s.first.Found() && s.first.when.num == 0 && n.births[i] > s.birth:
			return
		case level > 0:
			x.descend(s, level-1, child)
		case !x.world.Alive(x.entities[c.leaf(child)]):
			c.drop(child)
		case s.consider(x.find(s.figure, c.leaf(child))):
			s.birth = n.births[i]
		}
	}
}

// meets returns a living target that a figure meets, of those that the index holds now, or -1.
func (x *Index) meets(f *Figure, a area) int {
	if c := x.crowd; len(x.areas) > few {
		if b := c.frame.box(a); c.heights.cover(b) && !x.whole.misses(a) {
			return x.meetsBelow(f, b.probe(), c.root(), 0)
		}
		return -1
	}
	for i := range x.areas {
		if !x.areas[i].misses(a) && x.touches(f, i) {
			return i
		}
	}
	return -1
}

func (x *Index) meetsBelow(f *Figure, p probe, level, at int) int {
	for children := x.crowd.levels[level][at].overlapping(p); children != 0; children &= children - 1 {
		child := at*fanout + bits.TrailingZeros(children)
		if level > 0 {
			if target := x.meetsBelow(f, p, level-1, child); target >= 0 {
				return target
			}
		} else if target := x.crowd.leaf(child); x.touches(f, target) {
			return target
		}
	}
	return -1
}

func (x *Index) touches(f *Figure, target int) bool {
	return x.world.Alive(x.entities[target]) && f.touchesSolid(&x.solids[target])
}
