package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomCrowd has up to so many in each of its cells, spread over a square of some side.
func randomCrowd(rng *rand.Rand, width, most int, side int32) (c *Crowd, members []Member) {
	c = &Crowd{Width: uint32(width)}
	for cell := range width*width + 2 {
		c.Starts = append(c.Starts, uint32(len(c.X)))
		for range rng.IntN(most + 1) {
			m := Member{rng.Int32N(side) - side/2, rng.Int32N(side) - side/2, rng.Int32N(side), uint32(cell % (width * width))}
			c.X, c.Y, c.Far, members = append(c.X, m.X), append(c.Y, m.Y), append(c.Far, m.Far), append(members, m)
		}
	}
	c.Starts = append(c.Starts, uint32(len(c.X)))
	c.X, c.Y, c.Far = slices.Grow(c.X, Lanes), slices.Grow(c.Y, Lanes), slices.Grow(c.Far, Lanes)
	return c, members
}

func TestPressIsTheSameInVectors(t *testing.T) {
	if !vectors {
		t.Skip("this processor has no AVX2")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		c, members := randomCrowd(rng, 8, 1+round%7, 2<<(round%30))
		got, want, reach := make([]Pressure, len(members)), make([]Pressure, len(members)), 70+rng.Int32N(22_000)
		c.Press(got, members, reach)
		if pressPlainly(c, want, members, reach); !slices.Equal(got, want) {
			t.Fatalf("round %d: the vectors give %v, want %v", round, got, want)
		}
	}
}

func BenchmarkPress(b *testing.B) {
	c, members := randomCrowd(rand.New(rand.NewPCG(1, 2)), 64, 3, 1500)
	out := make([]Pressure, len(members))
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			pressPlainly(c, out, members, 512)
		}
	})
	b.Run("chosen", func(b *testing.B) {
		for b.Loop() {
			c.Press(out, members, 512)
		}
	})
}
