package sweep

import (
	"math"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// allPairs is First with no index. Entities are oldest first.
func allPairs(w *ecs.World, entities []ecs.Entity, targets []components.Body, b *components.Body) (first ecs.Entity) {
	var earliest moment
	for i, e := range entities {
		if when, ok := meet(b, &targets[i]); ok && w.Alive(e) && (first.ID() == 0 || when.before(earliest)) {
			first, earliest = e, when
		}
	}
	return first
}

func TestIndexEqualsAllPairs(t *testing.T) {
	var things *ecs.Archetype
	w, err := ecs.New(ecs.Config{FirstEntityID: math.MaxUint32 - 500}, nil,
		ecs.NewPlugin("things", 1, func(w *ecs.World) { things = w.NewArchetype("thing") }))
	if err != nil {
		t.Fatal(err)
	}
	var x Index
	rng, hits, misses := ecs.NewRand(1, "test"), 0, 0
	for range 150 {
		// Each round has its own scale, on a grid coarse enough for ties.
		grid := []fixed.Length{1, fixed.Pixel / 7, fixed.Pixel}[ecs.Between(rng, 0, 2)]
		place, size, step := 8<<ecs.Between(rng, 0, 13), 1<<ecs.Between(rng, 0, 9), 1<<ecs.Between(rng, 0, 12)-1
		vec := func(low, high int) fixed.Vec {
			return fixed.Vec{X: grid * fixed.Length(ecs.Between(rng, low, high)), Y: grid * fixed.Length(ecs.Between(rng, low, high))}
		}
		body := func() components.Body {
			return components.Body{Pos: vec(-place, place), Size: vec(1, size), Step: vec(-step, step)}
		}
		var entities []ecs.Entity
		var targets []components.Body
		for range ecs.Between(rng, 0, 1<<ecs.Between(rng, 0, 10)) {
			e, _ := things.Spawn()
			entities, targets = append(entities, e), append(targets, body())
		}
		x.Reset(w)
		x.Add(entities, targets)
		x.Build()
		for range 200 {
			b := body()
			want := allPairs(w, entities, targets, &b)
			meets := len(x.Meeting(nil, []ecs.Entity{{}}, []components.Body{b})) == 1
			if got, ok := x.First(&b); got != want || ok != meets || ok != w.Alive(want) {
				t.Fatalf("%+v among %d meets %v, first %v; want %v", b, len(targets), meets, got, want)
			}
			if meets {
				hits++
			} else {
				misses++
			}
			if rng.Chance(30 * fixed.Percent) {
				w.Remove(want)
			}
		}
		for _, e := range entities {
			w.Remove(e)
		}
		w.Flush()
	}
	if min(hits, misses) < 3000 {
		t.Errorf("%d hits and %d misses are too few of one to tell", hits, misses)
	}
}
