package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

func (d dice) missiles(n int) (bodies []components.Body, motions []components.Motion) {
	for range n {
		body, _ := d.solid()
		velocity := fixed.Velocity{X: draw[fixed.Speed](d, 20, true), Y: draw[fixed.Speed](d, 20, true)}
		bodies, motions = append(bodies, body), append(motions, components.Motion{Velocity: velocity})
	}
	return bodies, motions
}

func TestVectorsMoveAndMeasureAsThePlainLoopsDo(t *testing.T) {
	if !vectors {
		t.Skip("this processor has only the plain loops")
	}
	for seed := range uint64(2000) {
		d := dice{rand.New(rand.NewPCG(seed, 0)), 30 << (seed % 6)}
		got, motions := d.missiles(d.IntN(Block + 1))
		want, delta, field := slices.Clone(got), draw[fixed.Duration](d, 10, false), d.vec(28, false)
		if g, w := Move(got, motions, delta, field), movePlainly(want, motions, delta, field); g != w || !slices.Equal(got, want) {
			t.Fatalf("seed %d: moved to %v with %b outside, want %v with %b", seed, got, g, want, w)
		}
		if g, w := ExtentOf(got), extentPlainly(got); g != w {
			t.Fatalf("seed %d: the extent is %v, want %v", seed, g, w)
		}
	}
}

// BenchmarkBodies takes a Block of missiles.
func BenchmarkBodies(b *testing.B) {
	bodies, motions := dice{rand.New(rand.NewPCG(1, 0)), math.MaxInt}.missiles(Block)
	for i := range bodies {
		bodies[i].Pos = fixed.Pixels(100, 100)
	}
	field := fixed.Pixels(1920, 1080)
	for name, run := range map[string]func(){
		"move-plain": func() { movePlainly(bodies, motions, 0, field) }, "move-vectors": func() { Move(bodies, motions, 0, field) },
		"extent-plain": func() { extentPlainly(bodies) }, "extent-vectors": func() { ExtentOf(bodies) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
