package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

func (d dice) scattered(n int) (bodies []components.Body) {
	for range n {
		body, _ := d.solid()
		body.Pos = body.Pos.Add(fixed.Pixels(d.IntN(1000), d.IntN(1000)))
		bodies = append(bodies, body)
	}
	return bodies
}

func TestVectorsBoxAndOverlapAsThePlainLoopsDo(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range uint64(5000) {
		d := dice{rand.New(rand.NewPCG(seed, 0)), 30 << (seed % 8)}
		bodies, grow := d.scattered(1+d.IntN(Block)), draw[fixed.Length](d, 24, true)
		got, want := make([]Box, len(bodies)), make([]Box, len(bodies))
		Boxes(got, bodies, grow)
		if boxesPlainly(want, bodies, grow); !slices.Equal(got, want) {
			t.Fatalf("seed %d: the boxes are %v, want %v", seed, got, want)
		}
		n := d.IntN(len(got))
		overlap := anyOverlapPlainly(got[:n], got[n:])
		if outcomes[overlap]++; AnyOverlap(got[:n], got[n:]) != overlap {
			t.Fatalf("seed %d: the vectors deny that an overlap is %v", seed, overlap)
		}
	}
	if min(outcomes[true], outcomes[false]) < 1000 {
		t.Errorf("%v overlaps are too few of one to tell", outcomes)
	}
}

func BenchmarkBoxes(b *testing.B) {
	bodies, boxes := make([]components.Body, Block), make([]Box, Block)
	for i := range bodies {
		bodies[i] = components.Body{Pos: fixed.Pixels(i*30, i*300%1000), Size: fixed.Pixels(20, 20)}
	}
	Boxes(boxes, bodies, 0)
	for name, run := range map[string]func(){
		"boxes-plain":     func() { boxesPlainly(boxes, bodies, 0) },
		"boxes-vectors":   func() { Boxes(boxes, bodies, 0) },
		"overlap-plain":   func() { anyOverlapPlainly(boxes[:8], boxes[8:]) },
		"overlap-vectors": func() { AnyOverlap(boxes[:8], boxes[8:]) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
