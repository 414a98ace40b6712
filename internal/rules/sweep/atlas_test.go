package sweep

import (
	"slices"
	"testing"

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
			var nearestFirst, within []Find
			for i, e := range s.Entities {
				f, find := s.At(i).Figure(), Find{Entity: e, distance: square(s.Bodies[i].Center().Sub(from))}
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
			nearest, crossed := append(nearestFirst, Find{})[0], s.allPairs(&ray, true)
			if got := a.Nearest(from); got != nearest {
				t.Fatalf("the nearest of %d to %v is %v, want %v", len(s.Entities), from, got, nearest)
			}
			got, more := a.Near(nil, from, radius, Find{})
			for more {
				got, more = a.Near(got, from, radius, got[len(got)-1])
			}
			if !slices.EqualFunc(got, within, func(a, b Find) bool { return a.Entity == b.Entity }) {
				t.Fatalf("within %d of %v are %v, want %v", radius, from, got, within)
			}
			if got := a.Along(nil, from, to); !slices.Equal(got, crossed) {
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
