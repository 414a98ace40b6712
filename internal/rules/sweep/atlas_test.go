package sweep

import (
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

func TestAtlasEqualsALookAtEach(t *testing.T) {
	var a Atlas
	near, along := 0, 0
	eachScatter(t, func(s *scatter) {
		a.Reset(s.World)
		for i, e := range s.Entities {
			a.Add(e, s.At(i))
		}
		for range 3 * scans {
			from, to, radius := s.point(), s.point(), s.vec(0, s.place/4).X
			if s.rng.Chance(30 * fixed.Percent) {
				to.Y = from.Y
			}
			circle, ray := Circle(from, radius), Ray(from, to)
			var nearestFirst, within []Neighbour
			for i, e := range s.Entities {
				f, find := s.At(i).Figure(), Neighbour{Entity: e, distance: square(s.Bodies[i].Center().Sub(from))}
				f.Step = fixed.Vec{}
				if s.Alive(e) {
					nearestFirst = append(nearestFirst, find)
					if circle.Touches(&f) {
						within = append(within, find)
					}
				}
			}
			slices.SortFunc(nearestFirst, byDistance)
			slices.SortFunc(within, byDistance)
			nearest, crossed := append(nearestFirst, Neighbour{})[0], s.allPairs(&ray, true)
			if got, _ := a.Nearest(from); got != nearest.Entity {
				t.Fatalf("the nearest of %d to %v is %v, want %v", len(s.Entities), from, got, nearest)
			}
			var last Neighbour
			got, more := a.Near(nil, from, radius, &last)
			for more {
				got, more = a.Near(got, from, radius, &last)
			}
			if !slices.EqualFunc(got, within, func(e ecs.Entity, n Neighbour) bool { return e == n.Entity }) {
				t.Fatalf("within %d of %v are %v, want %v", radius, from, got, within)
			}
			if got := a.Along(nil, from, to); !slices.EqualFunc(got, crossed, func(e ecs.Entity, f Find) bool { return e == f.Entity }) {
				t.Fatalf("from %v to %v are %v, want %v", from, to, got, crossed)
			}
			near, along = near+min(len(within), 1), along+min(len(crossed), 1)
			s.Remove(nearest.Entity)
		}
	})
	if min(near, along) < 500 {
		t.Errorf("only %d circles and %d lines found anything", near, along)
	}
}
