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
	world    *ecs.World
	entities []ecs.Entity
	figures  []Figure
	centers  []fixed.Vec
}

// A Find is an entity that a search has found.
type Find struct {
	Entity ecs.Entity
	offset fixed.Vec // from the point of a search by distance
	when   moment    // in a search along a line
}

// Reset empties the atlas.
func (a *Atlas) Reset(w *ecs.World) {
	a.world, a.entities, a.figures, a.centers = w, a.entities[:0], a.figures[:0], a.centers[:0]
}

// Add notes where an entity stands.
func (a *Atlas) Add(e ecs.Entity, s Solid) {
	f := s.Figure()
	f.Step = fixed.Vec{}
	a.entities, a.figures, a.centers = append(a.entities, e), append(a.figures, f), append(a.centers, s.Body.Center())
}

// Near appends those that overlap a circle, the nearest centre first.
func (a *Atlas) Near(dst []Find, center fixed.Vec, radius fixed.Length) []Find {
	start, circle := len(dst), Circle(center, radius)
	for i, e := range a.entities {
		if a.world.Alive(e) && circle.Touches(&a.figures[i]) {
			dst = append(dst, Find{Entity: e, offset: a.centers[i].Sub(center)})
		}
	}
	slices.SortFunc(dst[start:], byDistance)
	return dst
}

// Along appends those that a line passes through, in the order in which it enters them.
func (a *Atlas) Along(dst []Find, from, to fixed.Vec) []Find {
	start, ray := len(dst), Ray(from, to)
	for i, e := range a.entities {
		if when, ok := ray.meet(&a.figures[i]); ok && a.world.Alive(e) {
			dst = append(dst, Find{Entity: e, when: when})
		}
	}
	slices.SortFunc(dst[start:], byMoment)
	return dst
}

// Nearest returns the one whose centre is nearest to a point.
func (a *Atlas) Nearest(to fixed.Vec) (ecs.Entity, bool) {
	var best Find
	found := false
	for i, e := range a.entities {
		if f := (Find{Entity: e, offset: a.centers[i].Sub(to)}); a.world.Alive(e) && (!found || byDistance(f, best) < 0) {
			best, found = f, true
		}
	}
	return best.Entity, found
}

func byDistance(a, b Find) int {
	return cmp.Or(order(a.offset.Shorter(b.offset), b.offset.Shorter(a.offset)), a.Entity.Compare(b.Entity))
}

func byMoment(a, b Find) int {
	return cmp.Or(order(a.when.before(b.when), b.when.before(a.when)), a.Entity.Compare(b.Entity))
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
