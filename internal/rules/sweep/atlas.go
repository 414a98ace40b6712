package sweep

import (
	"cmp"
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
	tree      tree
}

// scans is how many questions are answered by a look at every entity. They cost
// about as much as the tree does, which then answers the rest.
const scans = 16

// Reset empties the atlas.
func (a *Atlas) Reset(w *ecs.World) {
	a.world, a.entities, a.areas, a.roundings, a.asked = w, a.entities[:0], a.areas[:0], a.roundings[:0], 0
}

// Add notes where an entity stands.
func (a *Atlas) Add(e ecs.Entity, s Solid) {
	f := s.Figure()
	a.entities, a.areas, a.roundings = append(a.entities, e), append(a.areas, area{f.Pos, f.Pos.Add(f.Size)}), append(a.roundings, f.rounding)
}

// ask counts a question, and reports whether the tree is to answer it.
func (a *Atlas) ask() bool {
	if len(a.areas) <= few {
		return false
	}
	a.asked++
	if a.asked == scans+1 {
		a.tree.build(a.entities, a.areas, bounds(a.areas))
	}
	return a.asked > scans
}

// visit calls found with each living entity whose bounds f may have crossed.
func (a *Atlas) visit(f *Figure, found func(e ecs.Entity, other Figure)) {
	each := func(i int) {
		if e := a.entities[i]; a.world.Alive(e) {
			found(e, Figure{a.areas[i].body(), a.roundings[i]})
		}
	}
	if a.ask() {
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

// Near appends those that overlap a circle, the nearest centre first.
func (a *Atlas) Near(dst []Find, center fixed.Vec, radius fixed.Length) []Find {
	start, circle := len(dst), Circle(center, radius)
	a.visit(&circle, func(e ecs.Entity, other Figure) {
		if circle.Touches(&other) {
			dst = append(dst, Find{Entity: e, distance: square(other.Center().Sub(center))})
		}
	})
	slices.SortFunc(dst[start:], byDistance)
	return dst
}

// Along appends those that a line passes through, in the order in which it enters them.
func (a *Atlas) Along(dst []Find, from, to fixed.Vec) []Find {
	start, ray := len(dst), Ray(from, to)
	a.visit(&ray, func(e ecs.Entity, other Figure) {
		if when, ok := ray.meet(&other); ok {
			dst = append(dst, Find{Entity: e, when: when})
		}
	})
	slices.SortFunc(dst[start:], ByMoment)
	return dst
}

// Nearest returns the one whose centre is nearest to a point.
func (a *Atlas) Nearest(to fixed.Vec) (best Find) {
	if a.ask() {
		a.approach(&best, to, a.tree.root(), 0)
		return best
	}
	for i := range a.areas {
		a.measure(&best, to, i)
	}
	return best
}

func (a *Atlas) measure(best *Find, to fixed.Vec, i int) {
	distance := square(a.areas[i].center().Sub(to))
	if best.Found() && best.distance.less(distance) {
		return
	}
	if f := (Find{Entity: a.entities[i], distance: distance}); a.world.Alive(f.Entity) && (!best.Found() || byDistance(f, *best) < 0) {
		*best = f
	}
}

// approach visits a node's children nearest first, for as long as one may hold a nearer centre.
func (a *Atlas) approach(best *Find, to fixed.Vec, level, at int) {
	t := &a.tree
	if level == 0 {
		for place := at * fanout; place < min((at+1)*fanout, len(a.areas)); place++ {
			a.measure(best, to, t.leaf(place))
		}
		return
	}
	var gaps [fanout]wide
	children := min(fanout, len(t.levels[level-1])-at*fanout)
	for i, b := range t.levels[level][at].boxes[:children] {
		gaps[i] = square(t.frame.area(b).gap(to))
	}
	for range children {
		next := 0
		for i := range children {
			if gaps[i].less(gaps[next]) {
				next = i
			}
		}
		if best.Found() && best.distance.less(gaps[next]) {
			return
		}
		gaps[next] = widest
		a.approach(best, to, level-1, at*fanout+next)
	}
}

func byDistance(a, b Find) int {
	return cmp.Or(order(a.distance.less(b.distance), b.distance.less(a.distance)), a.Entity.Compare(b.Entity))
}
