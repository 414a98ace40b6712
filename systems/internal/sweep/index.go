package sweep

import (
	"math"
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// An Index holds the targets of one tick in a tree of bounding boxes, rebuilt
// in linear time. Unlike a grid, a tree has no cell size to get wrong: it stays
// fast with huge boxes, long steps, and everything crowded into one place.
type Index struct {
	world   *ecs.World
	targets []target
	frame   frame
	boxes   []box // of targets
	// order lists the targets as the leaves hold them: a sort key, then an index.
	order, spare []uint64
	// levels[0] has the targets as children, and the last level is the root.
	levels [][]node
	nodes  []node
	shadow shadow
}

type target struct {
	entity ecs.Entity
	body   *components.Body
}

const (
	fanout = 8
	// So few targets are as quick to search in any order, and with no shadow.
	few = fanout * fanout
)

// A node holds, for each child, its box and the birth of its oldest target.
type node struct {
	boxes  [fanout]box
	births [fanout]int32
}

// Reset empties the index. Targets that are not Alive in w are passed over.
func (x *Index) Reset(w *ecs.World) { x.world, x.targets = w, x.targets[:0] }

// Add adds a column of targets, which must stay in place until the next Reset.
func (x *Index) Add(entities []ecs.Entity, bodies []components.Body) {
	for i, e := range entities {
		x.targets = append(x.targets, target{e, &bodies[i]})
	}
}

// Build readies the index for First.
func (x *Index) Build() {
	x.levels, x.frame = x.levels[:0], frame{}
	n := len(x.targets)
	if n == 0 {
		return
	}
	all := swept(x.targets[0].body)
	for _, t := range x.targets {
		a := swept(t.body)
		all.min = fixed.Vec{X: min(all.min.X, a.min.X), Y: min(all.min.Y, a.min.Y)}
		all.max = fixed.Vec{X: max(all.max.X, a.max.X), Y: max(all.max.Y, a.max.Y)}
	}
	x.frame = newFrame(all)
	x.order, x.spare, x.boxes = resize(x.order, n), resize(x.spare, n), resize(x.boxes, n)
	for i, t := range x.targets {
		b := x.frame.box(swept(t.body))
		x.boxes[i], x.order[i] = b, zOrder(b)<<32|uint64(i)
	}
	if n > few {
		radixSort(x.order, x.spare)
		x.shadow.cast(x.boxes, x.frame.box(all))
	}

	x.nodes = slices.Grow(x.nodes[:0], n/(fanout-1)+fanout)
	level := x.addLevel(n)
	for i, item := range x.order {
		leaf, t := &level[i/fanout], uint32(item)
		leaf.boxes[i%fanout], leaf.births[i%fanout] = x.boxes[t], x.birth(x.targets[t].entity)
	}
	for len(level) > 1 {
		above := x.addLevel(len(level))
		for i := range level {
			above[i/fanout].summarise(i%fanout, &level[i])
		}
		level = above
	}
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// birth orders entities as Entity.Compare does.
func (x *Index) birth(e ecs.Entity) int32 { return int32(e.ID() - x.targets[0].entity.ID()) }

func (x *Index) addLevel(children int) []node {
	start := len(x.nodes)
	x.nodes = x.nodes[:start+(children+fanout-1)/fanout]
	last := &x.nodes[len(x.nodes)-1]
	for i := range fanout {
		last.clear(i)
	}
	x.levels = append(x.levels, x.nodes[start:])
	return x.nodes[start:]
}

func (n *node) clear(i int) { n.boxes[i], n.births[i] = nothing, math.MaxInt32 }

func (n *node) summarise(i int, child *node) {
	b, oldest := nothing, int32(math.MaxInt32)
	for j := range fanout {
		b, oldest = b.union(child.boxes[j]), min(oldest, child.births[j])
	}
	n.boxes[i], n.births[i] = b, oldest
}
