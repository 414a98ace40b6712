package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// enemies returns bodies of about 40 px, and a bitmap with a bit in each word.
func (d dice) enemies(n int) (bodies []components.Body, m Bitmap) {
	for range n {
		bodies = append(bodies, components.Body{Pos: d.vec(34, true), Step: d.vec(23, true), Size: fixed.Pixels(40, 40).Add(d.vec(24, true))})
	}
	m = Bitmap{make([]uint64, 128<<d.IntN(5)), d.IntN(2000)}
	for i := range m.Words {
		m.Words[i] = 1 << d.IntN(64)
	}
	return bodies, m
}

func TestVectorsSweepAndScreenAsThePlainLoopsDo(t *testing.T) {
	if !vectors {
		t.Skip("this processor has only the plain loops")
	}
	dropped := 0
	for seed := range uint64(2000) {
		d := dice{rand.New(rand.NewPCG(seed, 0)), 50}
		bodies, m := d.enemies(d.IntN(Block + 1))
		got, want := make([]fixed.Rect, len(bodies)), make([]fixed.Rect, len(bodies))
		Sweep(got, bodies)
		if sweepPlainly(want, bodies); !slices.Equal(got, want) {
			t.Fatalf("seed %d: swept %v, want %v", seed, got, want)
		}
		grow := fixed.Rect{Min: d.vec(24, true), Max: d.vec(24, true)}
		kept := m.Screen(want, grow)
		if plain := m.screenPlainly(want, grow); kept != plain {
			t.Fatalf("seed %d: kept %064b, want %064b", seed, kept, plain)
		}
		dropped += int(^kept & 1)
	}
	if dropped < 100 {
		t.Errorf("only %d first areas were dropped", dropped)
	}
}

// BenchmarkAreas takes a Block of enemies.
func BenchmarkAreas(b *testing.B) {
	d := dice{rand.New(rand.NewPCG(1, 0)), math.MaxInt}
	bodies, m := d.enemies(Block)
	for i := range bodies {
		bodies[i].Pos = fixed.Pixels(d.IntN(5000), d.IntN(3000))
	}
	areas, grow := make([]fixed.Rect, Block), fixed.Rect{Min: fixed.Pixels(-16, -8)}
	Sweep(areas, bodies)
	for name, run := range map[string]func(){
		"sweep-plain": func() { sweepPlainly(areas, bodies) }, "sweep-vectors": func() { Sweep(areas, bodies) },
		"screen-plain": func() { m.screenPlainly(areas, grow) }, "screen-vectors": func() { m.Screen(areas, grow) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
