package sweep

import (
	"math"
	"math/bits"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
)

// A search is the state of one walk down the tree.
type search struct {
	body  *components.Body
	probe probe
	found bool
	first ecs.Entity
	when  moment
	birth int32
}

// Meeting appends to dst those of a column of entities that meet a living target.
func (x *Index) Meeting(dst, entities []ecs.Entity, bodies []components.Body) []ecs.Entity {
	if len(x.levels) == 0 {
		return dst
	}
	for i := range bodies {
		if a := swept(&bodies[i]); !x.frame.misses(a) {
			if b := x.frame.box(a); len(x.targets) <= few || x.shadow.touches(b) {
				if x.meetsAny(&bodies[i], b.probe(), len(x.levels)-1, 0) {
					dst = append(dst, entities[i])
				}
			}
		}
	}
	return dst
}

func (x *Index) meetsAny(body *components.Body, p probe, level, at int) bool {
	for children := x.levels[level][at].overlapping(p); children != 0; children &= children - 1 {
		child := at*fanout + bits.TrailingZeros(children)
		if level > 0 {
			if x.meetsAny(body, p, level-1, child) {
				return true
			}
		} else if t := x.targets[uint32(x.order[child])]; x.world.Alive(t.entity) && Touch(body, t.body) {
			return true
		}
	}
	return false
}

// First returns the living target that b meets first, and of those the oldest.
func (x *Index) First(b *components.Body) (ecs.Entity, bool) {
	a := swept(b)
	if len(x.levels) == 0 || x.frame.misses(a) {
		return ecs.Entity{}, false
	}
	s := search{body: b, probe: x.frame.box(a).probe()}
	x.descend(&s, len(x.levels)-1, 0)
	return s.first, s.found
}

// descend visits a node's children oldest first. Once a target is met at the
// very start of the tick only an older one can beat it, which keeps a search
// inside a pile short.
func (x *Index) descend(s *search, level, at int) {
	n := &x.levels[level][at]
	for children := n.overlapping(s.probe); children != 0; {
		i := n.oldest(children)
		children &^= 1 << i
		if s.found && s.when.num == 0 && n.births[i] > s.birth {
			return
		}
		if level > 0 {
			x.descend(s, level-1, at*fanout+i)
		} else {
			x.consider(s, at*fanout+i, n.births[i])
		}
	}
}

// oldest picks from a set of children, given as bits.
func (n *node) oldest(children uint) int {
	least := int64(math.MaxInt64)
	for ; children != 0; children &= children - 1 {
		i := bits.TrailingZeros(children) % fanout
		least = min(least, int64(n.births[i])*fanout+int64(i))
	}
	return int(least & (fanout - 1))
}

// overlapping returns a bit for each child whose box the probe overlaps.
func (n *node) overlapping(p probe) uint {
	b := &n.boxes
	return p.overlaps(b[0]) | p.overlaps(b[1])<<1 | p.overlaps(b[2])<<2 | p.overlaps(b[3])<<3 |
		p.overlaps(b[4])<<4 | p.overlaps(b[5])<<5 | p.overlaps(b[6])<<6 | p.overlaps(b[7])<<7
}

func (x *Index) consider(s *search, place int, birth int32) {
	t := x.targets[uint32(x.order[place])]
	if !x.world.Alive(t.entity) {
		x.drop(place)
		return
	}
	when, ok := meet(s.body, t.body)
	if ok && (!s.found || when.before(s.when) || !s.when.before(when) && birth < s.birth) {
		s.found, s.first, s.when, s.birth = true, t.entity, when, birth
	}
}

// drop takes a dead target out, so that later searches do not wade through the dead.
func (x *Index) drop(place int) {
	x.levels[0][place/fanout].clear(place % fanout)
	for level := 1; level < len(x.levels); level++ {
		place /= fanout
		x.levels[level][place/fanout].summarise(place%fanout, &x.levels[level-1][place])
	}
}
