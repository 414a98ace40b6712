package sweep

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A Neighbour is an entity that a search by distance has found. The zero Neighbour is none.
type Neighbour struct {
	Entity   ecs.Entity
	distance wide // squared
	rank     int  // how many Near has given, if this is the last of them so far
}

// A nearest is one search for the entities whose centres are nearest to a point.
type nearest struct {
	to fixed.Vec
	// circle, unless its radius is below 0, is what they must overlap. They come later in order than after.
	circle Figure
	after  Neighbour
	most   int // or 0 for all, in no order
}

// Nearest returns the one whose centre is nearest to a point.
func (a *Atlas) Nearest(to fixed.Vec) (ecs.Entity, bool) {
	s := nearest{to: to, most: 1}
	s.circle.radius = -1
	a.search(&s)
	if len(a.found) == 0 {
		return ecs.Entity{}, false
	}
	return a.found[0].Entity, true
}

// Near appends those that overlap a circle, the nearest centre first, and reports
// whether there may be more. In a crowd it begins with a few, since most callers
// want no more. It notes in last where it stopped, and goes on from there.
func (a *Atlas) Near(dst []ecs.Entity, center fixed.Vec, radius fixed.Length, last *Neighbour) (_ []ecs.Entity, more bool) {
	s := nearest{to: center, circle: Circle(center, radius), after: *last}
	if last.rank < mostInOrder && len(a.areas) > few {
		s.most = max(fewInOrder, 3*last.rank)
	}
	a.search(&s)
	if s.most == 0 {
		slices.SortFunc(a.found, byDistance)
	}
	if more = s.most > 0 && len(a.found) == s.most; more {
		*last = a.found[s.most-1]
		last.rank = s.after.rank + s.most
	}
	for i := range a.found {
		dst = append(dst, a.found[i].Entity)
	}
	return dst, more
}

// Near first finds fewInOrder, and then more and more, until it has given mostInOrder. Then it finds all.
const fewInOrder, mostInOrder = 10, 100

func (a *Atlas) search(s *nearest) {
	if a.found = a.found[:0]; a.ask() {
		a.approach(s, 1, a.centerTree().centers)
		return
	}
	covered := swept(&s.circle.Body).grown(1)
	for i := range a.areas {
		if s.circle.radius < 0 || !a.areas[i].misses(covered) {
			a.measure(s, i, square(a.areas[i].center().Sub(s.to)))
		}
	}
}

func (a *Atlas) measure(s *nearest, i int, distance wide) {
	f, n := Neighbour{Entity: a.entities[i], distance: distance}, len(a.found)
	if s.most > 0 && n == s.most && !f.nearer(&a.found[n-1]) || s.after.Entity.ID() != 0 && !s.after.nearer(&f) || !a.world.Alive(f.Entity) {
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

// approach visits the halves of a cluster, the nearer and else the older first, if they may hold a better find.
func (a *Atlas) approach(s *nearest, node int, centers []center) {
	if len(centers) <= leafCenters {
		for i := range centers {
			c := &centers[i]
			if line := c.at.Sub(s.to); !s.beyond(max(line.X, -line.X, line.Y, -line.Y), c.reach) {
				if distance := square(line); a.betters(s, distance, c.birth) {
					a.measure(s, int(c.index), distance)
				}
			}
		}
		return
	}
	clusters, halves := a.centers.clusters[2*node:][:2], [2][]center{centers[:len(centers)/2], centers[len(centers)/2:]}
	gaps := [2]fixed.Vec{clusters[0].bounds.gap(s.to), clusters[1].bounds.gap(s.to)}
	distances, first := [2]wide{square(gaps[0]), square(gaps[1])}, 0
	if distances[1].less(distances[0]) || distances[1] == distances[0] && clusters[1].birth < clusters[0].birth {
		first = 1
	}
	for _, i := range [...]int{first, 1 - first} {
		if !s.beyond(max(gaps[i].X, gaps[i].Y), clusters[i].reach) && a.betters(s, distances[i], clusters[i].birth) {
			a.approach(s, 2*node+i, halves[i])
		}
	}
}

// beyond reports whether what has a reach, and is so far away along an axis, misses the circle.
func (s *nearest) beyond(far, reach fixed.Length) bool {
	return s.circle.radius >= 0 && far > s.circle.radius+reach
}

// betters reports whether a find with a distance and a birth would be among those to keep.
func (a *Atlas) betters(s *nearest, distance wide, birth int32) bool {
	if s.most == 0 || len(a.found) < s.most {
		return true
	}
	worst := &a.found[s.most-1]
	return distance.less(worst.distance) || distance == worst.distance && birth < int32(worst.Entity.ID()-a.entities[0].ID())
}

func (f *Neighbour) nearer(o *Neighbour) bool {
	return f.distance.less(o.distance) || f.distance == o.distance && f.Entity.Compare(o.Entity) < 0
}

func byDistance(a, b Neighbour) int {
	return cmp.Or(order(a.distance.less(b.distance), b.distance.less(a.distance)), a.Entity.Compare(b.Entity))
}
