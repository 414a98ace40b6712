package sweep

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A tree holds areas in nested bounding boxes, and is rebuilt in linear time.
// Unlike a grid, it has no cell size to get wrong: it stays fast with huge
// boxes, long steps, and everything crowded into one place.
type tree struct {
	frame frame
	boxes []box // of the areas
	// order lists the areas as the leaves hold them: a sort key, then an index.
	order, spare []uint64
	// levels[0] has the areas as children, and the last level is the root.
	levels [][]node
	nodes  []node
}

const fanout = 8

// A node holds, for each child, its box and the birth of its oldest entity.
type node struct {
	boxes  [fanout]box
	births [fanout]int32
}

// build plants the areas of some entities, of which there is one at least, and
// which lie within whole.
func (t *tree) build(entities []ecs.Entity, areas []area, whole area) {
	n := len(areas)
	t.frame = newFrame(whole)
	t.order, t.spare, t.boxes = resize(t.order, n), resize(t.spare, n), resize(t.boxes, n)
	for i, a := range areas {
		b := t.frame.box(a)
		t.boxes[i], t.order[i] = b, zOrder(b)<<32|uint64(i)
	}
	radixSort(t.order, t.spare)

	t.levels, t.nodes = t.levels[:0], slices.Grow(t.nodes[:0], n/(fanout-1)+fanout)
	level := t.addLevel(n)
	for i, item := range t.order {
		leaf, at := &level[i/fanout], uint32(item)
		// Births are in the order of Entity.Compare.
		leaf.boxes[i%fanout], leaf.births[i%fanout] = t.boxes[at], int32(entities[at].ID()-entities[0].ID())
	}
	for len(level) > 1 {
		above := t.addLevel(len(level))
		for i := range level {
			above[i/fanout].summarise(i%fanout, &level[i])
		}
		level = above
	}
}

// resize returns s with the length n, and what it held.
func resize[T any](s []T, n int) []T { return slices.Grow(s, max(n-len(s), 0))[:n] }

func (t *tree) root() (level int) { return len(t.levels) - 1 }

// leaf returns the index of the area at a place in the order.
func (t *tree) leaf(place int) int { return int(uint32(t.order[place])) }

func (t *tree) addLevel(children int) []node {
	start := len(t.nodes)
	t.nodes = t.nodes[:start+(children+fanout-1)/fanout]
	last := &t.nodes[len(t.nodes)-1]
	for i := range fanout {
		last.clear(i)
	}
	t.levels = append(t.levels, t.nodes[start:])
	return t.nodes[start:]
}

// drop takes a leaf out, so that later searches do not wade through the dead.
func (t *tree) drop(place int) {
	t.levels[0][place/fanout].clear(place % fanout)
	for level := 1; level < len(t.levels); level++ {
		place /= fanout
		t.levels[level][place/fanout].summarise(place%fanout, &t.levels[level-1][place])
	}
}

// visit calls f with the index of each area that b may have crossed in its step.
func (t *tree) visit(b components.Body, f func(i int)) {
	b.Pos, b.Size = b.Pos.Sub(fixed.Vec{X: 1, Y: 1}), b.Size.Add(fixed.Vec{X: 2, Y: 2}) // a line too has an area
	if a := swept(&b); !t.frame.whole.misses(a) {
		t.visitBelow(&b, t.frame.box(a).probe(), f, t.root(), 0)
	}
}

func (t *tree) visitBelow(b *components.Body, p probe, f func(int), level, at int) {
	n := &t.levels[level][at]
	for children := n.overlapping(p); children != 0; children &= children - 1 {
		i := bits.TrailingZeros(children) % fanout
		if level == 0 {
			f(t.leaf(at*fanout + i))
		} else if child := t.frame.area(n.boxes[i]).body(); Touch(b, &child) { // a long diagonal misses most of its own bounds
			t.visitBelow(b, p, f, level-1, at*fanout+i)
		}
	}
}

func (n *node) clear(i int) { n.boxes[i], n.births[i] = nothing, math.MaxInt32 }

func (n *node) summarise(i int, child *node) {
	b, oldest := nothing, int32(math.MaxInt32)
	for j := range fanout {
		b, oldest = b.union(child.boxes[j]), min(oldest, child.births[j])
	}
	n.boxes[i], n.births[i] = b, oldest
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
