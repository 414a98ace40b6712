package ecs_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

func TestEachSystemHasItsOwnStream(t *testing.T) {
	draws := func(seed uint64, names ...string) map[string]uint64 {
		last := map[string]uint64{}
		y := newToy(t, ecs.Config{Seed: seed}, ecs.NewPlugin("dice", 1, func(w *ecs.World) {
			for _, name := range names {
				w.AddSystem(ecs.System{Name: name, Stage: ecs.Input, Run: func(rng *ecs.Rand) { last[name] = rng.Uint64() }})
			}
		}))
		y.Step()
		y.Step()
		return last
	}
	alone, together := draws(1, "b"), draws(1, "a", "b")
	equal(t, "b's draw beside another system", together["b"], alone["b"])
	equal(t, "a drawing the same", together["a"] == alone["b"], false)
	equal(t, "another seed drawing the same", draws(2, "b")["b"] == alone["b"], false)
}

func TestBetweenIsUniformAndIncludesBothEnds(t *testing.T) {
	rng, counts := ecs.NewRand(1, "test"), map[int]int{}
	for range 25_000 {
		counts[ecs.Between(rng, -2, 2)]++
		counts[ecs.Between(rng, 2, -2)]++
	}
	equal(t, "values drawn", len(counts), 5)
	for n := -2; n <= 2; n++ {
		if counts[n] < 9700 || counts[n] > 10_300 {
			t.Errorf("%d was drawn %d times, want about 10,000", n, counts[n])
		}
	}
}

func TestChance(t *testing.T) {
	rng, hits := ecs.NewRand(1, "test"), 0
	for range 10_000 {
		if rng.Chance(0) || !rng.Chance(fixed.One) {
			t.Fatal("the impossible happened")
		}
		if rng.Chance(20 * fixed.Percent) {
			hits++
		}
	}
	if hits < 1880 || hits > 2120 {
		t.Errorf("a chance of 20%% came %d times in 10,000", hits)
	}
}
