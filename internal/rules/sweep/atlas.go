package sweep

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// An Atlas answers questions about where some entities stood when they were
// added. It passes over those that are no longer Alive.
type Atlas struct {
	world     *ecs.World
	entities  []ecs.Entity
	areas     []area
	roundings []rounding
	asked     int
	found     []Neighbour
	met       []Find

	// Each tree is built when it is first needed.
	tree                tree
	centers             centerTree
	hasTree, hasCenters bool
}

// scans is how many questions are answered by a look at every entity. They cost
// about as much as the tree does, which then answers the rest.
const scans = 16

// Reset empties the atlas.
func (a *Atlas) Reset(w *ecs.World) {
	a.world, a.entities, a.areas, a.roundings, a.asked = w, a.entities[:0], a.areas[:0], a.roundings[:0], 0
	a.hasTree, a.hasCenters = false, false
}

// Add notes where an entity stands.
func (a *Atlas) Add(e ecs.Entity, s Solid) {
	f := s.Figure()
	a.entities, a.areas, a.roundings = append(a.entities, e), append(a.areas, area{f.Pos, f.Pos.Add(f.Size)}), append(a.roundings, f.rounding)
}

// ask counts a question, and reports whether a tree is to answer it.
func (a *Atlas) ask() bool {
	if len(a.areas) <= few {
		return false
	}
	a.asked++
	return a.asked > scans
}

func (a *Atlas) centerTree() *centerTree {
	if !a.hasCenters {
		a.centers.build(a.entities, a.areas)
		a.hasCenters = true
	}
	return &a.centers
}

// visit calls found with each living entity whose bounds f may have crossed.
func (a *Atlas) visit(f *Figure, found func(e ecs.Entity, other Figure)) {
	each := func(i int) {
		if e := a.entities[i]; a.world.Alive(e) {
			found(e, Figure{a.areas[i].body(), a.roundings[i]})
		}
	}
	if a.ask() {
		if !a.hasTree {
			a.tree.build(a.entities, a.areas, bounds(a.areas))
			a.hasTree = true
		}
		a.tree.visit(f.Body, each)
		return
	}
	covered := swept(&f.Body)
	for i := range a.areas {
		if !a.areas[i].misses(covered) {
			each(i)
		}
	}
}

// Along appends those that a line passes through, in the order in which it enters them.
func (a *Atlas) Along(dst []ecs.Entity, from, to fixed.Vec) []ecs.Entity {
	ray := Ray(from, to)
	a.met = a.met[:0]
	a.visit(&ray, func(e ecs.Entity, other Figure) {
		if when, ok := ray.meet(&other); ok {
			a.met = append(a.met, Find{Entity: e, when: when})
		}
	})
	slices.SortFunc(a.met, ByMoment)
	for _, f := range a.met {
		dst = append(dst, f.Entity)
	}
	return dst
}
