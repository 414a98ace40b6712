package sweep

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A centerTree holds the centres of some areas. In a dense crowd the areas all
// overlap, so that their bounds rule none out, but those of the centres still do.
type centerTree struct {
	tree
	points []area
	// clusters has, by level, the exact extent of each child of the tree's nodes.
	clusters [][]cluster
}

// A cluster is the bounds of some centres, and how far any area reaches from its centre.
type cluster struct {
	centers area
	reach   fixed.Length
}

func (t *centerTree) build(entities []ecs.Entity, areas []area) {
	t.points = resize(t.points, len(areas))
	for i, a := range areas {
		t.points[i] = area{a.center(), a.center().Add(fixed.Vec{X: 1, Y: 1})}
	}
	t.tree.build(entities, t.points, bounds(t.points))
	t.clusters = resize(t.clusters, len(t.levels))
	t.clusters[0] = resize(t.clusters[0], len(areas))
	for place := range areas {
		a := areas[t.leaf(place)]
		size := a.max.Sub(a.min)
		t.clusters[0][place] = cluster{area{a.center(), a.center()}, max(size.X, -size.X, size.Y, -size.Y)/2 + halves}
	}
	for level := 1; level < len(t.levels); level++ {
		t.clusters[level] = t.clusters[level][:0]
		for children := range slices.Chunk(t.clusters[level-1], fanout) {
			all := children[0]
			for _, c := range children[1:] {
				all = cluster{all.centers.union(c.centers), max(all.reach, c.reach)}
			}
			t.clusters[level] = append(t.clusters[level], all)
		}
	}
}

// A nearest is one search for the entities whose centres are nearest to a point.
type nearest struct {
	to fixed.Vec
	// circle, unless its radius is below 0, is what they must overlap. They come later in order than after.
	circle Figure
	after  Find
	most   int // or 0 for all, in no order
}

// Nearest returns the one whose centre is nearest to a point.
func (a *Atlas) Nearest(to fixed.Vec) Find {
	s := nearest{to: to, most: 1}
	s.circle.radius = -1
	if a.found = a.found[:0]; a.ask() {
		a.approach(&s, a.centerTree().root(), 0)
	} else {
		a.scan(&s)
	}
	if len(a.found) == 0 {
		return Find{}
	}
	return a.found[0]
}

// Near appends those that overlap a circle, the nearest centre first, and reports
// whether there may be more. In a crowd it begins with a few, since most callers
// want no more. For the rest, pass it the last that it gave.
func (a *Atlas) Near(dst []Find, center fixed.Vec, radius fixed.Length, after Find) (_ []Find, more bool) {
	s := nearest{to: center, circle: Circle(center, radius), after: after}
	if a.found = a.found[:0]; !a.ask() {
		a.scan(&s)
	} else {
		if after.rank < mostInOrder {
			s.most = max(fewInOrder, 3*after.rank)
		}
		a.approach(&s, a.centerTree().root(), 0)
	}
	if s.most == 0 {
		slices.SortFunc(a.found, byDistance)
	}
	if more = s.most > 0 && len(a.found) == s.most; more {
		a.found[s.most-1].rank = after.rank + s.most
	}
	return append(dst, a.found...), more
}

// Near first finds fewInOrder, and then more and more, until it has given mostInOrder. Then it finds all.
const fewInOrder, mostInOrder = 10, 100

func (a *Atlas) scan(s *nearest) {
	covered := swept(&s.circle.Body).grown(1)
	for i := range a.areas {
		if s.circle.radius < 0 || !a.areas[i].misses(covered) {
			a.measure(s, i, square(a.areas[i].center().Sub(s.to)))
		}
	}
}

func (a *Atlas) measure(s *nearest, i int, distance wide) {
	f, n := Find{Entity: a.entities[i], distance: distance}, len(a.found)
	if s.most > 0 && n == s.most && !f.nearer(&a.found[n-1]) || s.after.Found() && !s.after.nearer(&f) || !a.world.Alive(f.Entity) {
		return
	}
	// A figure holds its own centre, so the exact test is only for those whose centre is not well inside.
	if r := s.circle.radius; r >= 0 && (r <= halves || !distance.less(times(r-halves, r-halves)) || a.areas[i].empty()) {
		if other := (Figure{a.areas[i].body(), a.roundings[i]}); !s.circle.Touches(&other) {
			return
		}
	}
	if s.most == 0 || n < s.most {
		a.found = append(a.found, f)
	}
	for n = len(a.found) - 1; s.most > 0 && n > 0 && f.nearer(&a.found[n-1]); n-- {
		a.found[n] = a.found[n-1]
	}
	a.found[n] = f
}

// approach visits a node's children, the nearest and then the oldest first, for as long as one may hold a better find.
func (a *Atlas) approach(s *nearest, level, at int) {
	t := &a.centers
	children := t.clusters[level][at*fanout:]
	children = children[:min(len(children), fanout)]
	births := &t.levels[level][at].births
	var gaps [fanout]wide
	var order [fanout]uint8
	n := 0
	for i := range children {
		gap, reach := children[i].centers.gap(s.to), children[i].reach
		if s.circle.radius >= 0 && max(gap.X, gap.Y) > s.circle.radius+reach {
			continue
		}
		if gaps[i] = square(gap); level == 0 {
			a.measure(s, t.leaf(at*fanout+i), gaps[i])
			continue
		}
		place := n
		for ; place > 0 && (gaps[i].less(gaps[order[place-1]]) || gaps[i] == gaps[order[place-1]] && births[i] < births[order[place-1]]); place-- {
			order[place] = order[place-1]
		}
		order[place], n = uint8(i), n+1
	}
	for _, i := range order[:n] {
		if s.most > 0 && len(a.found) == s.most {
			worst := &a.found[s.most-1]
			if worst.distance.less(gaps[i]) || worst.distance == gaps[i] && int32(worst.Entity.ID()-a.entities[0].ID()) < births[i] {
				return
			}
		}
		a.approach(s, level-1, at*fanout+int(i))
	}
}

func (f *Find) nearer(o *Find) bool {
	return f.distance.less(o.distance) || f.distance == o.distance && f.Entity.Compare(o.Entity) < 0
}

func byDistance(a, b Find) int {
	return cmp.Or(order(a.distance.less(b.distance), b.distance.less(a.distance)), a.Entity.Compare(b.Entity))
}
