package sweep

import (
	"math"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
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
		w.Flush()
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

func TestIndexEqualsAllPairs(t *testing.T) {
	var x Index
	hits, misses, piles := 0, 0, 0
	eachScatter(t, func(s *scatter) {
		x.Reset(s.World)
		x.AddColumn(&s.Column)
		x.Build()
		if x.Len() > few && s.rng.Chance(50*fixed.Percent) {
			x.Meeting(nil, &s.Column) // they all meet themselves, and so make a pile
			piles++
		}
		for range 100 {
			missile := s.column(1)
			f := missile.At(0).Figure()
			want := s.allPairs(&f, false)
			meets, met := len(x.Meeting(nil, &missile)) == 1, x.Met(nil, &f)
			slices.SortFunc(met, ByMoment)
			first := append(want, Find{})[0]
			if got := x.First(&f); got != first || meets != first.Found() || !slices.Equal(met, want) {
				t.Fatalf("%+v among %d meets %v: %v, first %v; want %v", f, x.Len(), meets, met, got, want)
			}
			if meets {
				hits++
			} else {
				misses++
			}
			if s.rng.Chance(30 * fixed.Percent) {
				s.Remove(first.Entity)
			}
		}
	})
	if min(hits, misses) < 1500 || piles < 5 {
		t.Errorf("%d hits, %d misses and %d piles are too few of one to tell", hits, misses, piles)
	}
}
