package sweep

import (
	"math"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
)

// A scatter is one round of a property test. Each has its own scale, on a grid
// coarse enough for ties, and every other one has shapes.
type scatter struct {
	*ecs.World
	Column
	rng               *ecs.Rand
	grid              fixed.Length
	place, size, step int
	shaped            bool
}

func eachScatter(t *testing.T, test func(s *scatter)) {
	var things *ecs.Archetype
	w, err := ecs.New(ecs.Config{FirstEntityID: math.MaxUint32 - 500}, nil,
		ecs.NewPlugin("things", 1, func(w *ecs.World) { things = w.NewArchetype("thing") }))
	if err != nil {
		t.Fatal(err)
	}
	rng := ecs.NewRand(1, "test")
	for round := range 120 {
		s := &scatter{
			World: w, rng: rng, grid: []fixed.Length{1, fixed.Pixel / 7, fixed.Pixel}[ecs.Between(rng, 0, 2)], shaped: round%2 == 0,
			place: 8 << ecs.Between(rng, 0, 13), size: 1 << ecs.Between(rng, 0, 9), step: 1<<ecs.Between(rng, 0, 12) - 1,
		}
		s.Column = s.column(ecs.Between(rng, 0, 1<<ecs.Between(rng, 2, 10)))
		for i := range s.Entities {
			s.Entities[i], _ = things.Spawn()
		}
		test(s)
		for _, e := range s.Entities {
			w.Remove(e)
		}
		driver.Of(w).Flush()
	}
}

func (s *scatter) vec(low, high int) fixed.Vec {
	return fixed.Vec{X: s.grid * fixed.Length(ecs.Between(s.rng, low, high)), Y: s.grid * fixed.Length(ecs.Between(s.rng, low, high))}
}

func (s *scatter) point() fixed.Vec { return s.vec(-s.place, s.place) }

func (s *scatter) column(n int) Column {
	c := Column{Entities: make([]ecs.Entity, n)}
	for range n {
		c.Bodies = append(c.Bodies, components.Body{Pos: s.point(), Size: s.vec(1, s.size), Step: s.vec(-s.step, s.step)})
		if s.shaped {
			h := components.Hitbox{Shape: components.Shape(ecs.Between(s.rng, 0, 2))}
			if s.rng.Chance(50 * fixed.Percent) {
				h.Size = s.vec(1, s.size)
			}
			c.Hitboxes, c.Displays = append(c.Hitboxes, h), append(c.Displays, components.Display{Angle: s.rng.Angle()})
		}
	}
	return c
}

// allPairs returns all that f meets, in order, with no index.
func (s *scatter) allPairs(f *Figure, still bool) (finds []Find) {
	for i, e := range s.Entities {
		target := s.At(i).Figure()
		if still {
			target.Step = fixed.Vec{}
		}
		if !s.Alive(e) {
			continue
		}
		if when, ok := f.meet(&target); ok {
			finds = append(finds, Find{Entity: e, when: when})
		}
	}
	slices.SortFunc(finds, ByMoment)
	return finds
}

// sample checks what one missile meets, and reports whether that is anything.
func (s *scatter) sample(t *testing.T, x *Index, f Figure) bool {
	t.Helper()
	want, met := s.allPairs(&f, false), x.Met(nil, &f)
	slices.SortFunc(met, ByMoment)
	first := append(want, Find{})[0]
	if got := x.First(&f); got != first || !slices.Equal(met, want) {
		t.Fatalf("%+v among %d meets %v, first %v; want %v", f, len(s.Entities), met, got, want)
	}
	if s.rng.Chance(30 * fixed.Percent) {
		s.Remove(first.Entity)
	}
	return first.Found()
}

func TestIndexEqualsAllPairs(t *testing.T) {
	var x Index
	var v Volley
	outcomes, overlapping, sifted := map[bool]int{}, 0, 0
	eachScatter(t, func(s *scatter) {
		missiles, ship := s.column(100), s.column(1)
		if s.rng.Chance(30 * fixed.Percent) {
			missiles = s.Column // they all meet themselves, and so overlap
		}
		v.Reset(len(missiles.Bodies))
		v.Add(&missiles)
		v.Expect(ship.At(0))
		x.Reset(s.World)
		x.Still = !x.Still
		x.AddNear(&s.Column, &v)
		x.Build()
		held, meeting := len(x.areas), 0
		for i := range missiles.Bodies {
			if f := missiles.At(i).Figure(); len(s.allPairs(&f, false)) > 0 {
				meeting++
			}
		}
		if got := len(v.Meeting(nil, &x)); got != meeting {
			t.Fatalf("%d of %d missiles meet one of %d targets, want %d", got, len(missiles.Bodies), len(s.Bodies), meeting)
		}
		if held > few && x.crowd.hasOverlaps {
			overlapping++
		}

		for i := range min(len(missiles.Bodies), 60) {
			outcomes[s.sample(t, &x, missiles.At(i).Figure())]++
		}
		s.sample(t, &x, ship.At(0).Figure())
		if len(x.areas) != held {
			t.Fatalf("the index grew from %d targets to %d for what it was told to expect", held, len(x.areas))
		}
		if held < len(s.Bodies) {
			sifted++
		}
		for range 40 { // as if a hook had moved one
			moved := s.column(1)
			outcomes[s.sample(t, &x, moved.At(0).Figure())]++
		}
	})
	if min(outcomes[true], outcomes[false]) < 1500 || overlapping < 5 || sifted < 5 {
		t.Errorf("%v hits, %d overlapping and %d sifted rounds are too few of one to tell", outcomes, overlapping, sifted)
	}
}
