package ecs_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
)

func TestSpawnsAndRemovalsWaitForTheSystemToReturn(t *testing.T) {
	y := newToy(t, ecs.Config{})
	old := y.spawn(1)
	var born ecs.Entity
	y.tick(func() {
		born = y.spawn(2)
		y.Remove(old)
		y.Remove(old)
		y.Remove(y.spawn(3))
		y.Flush() // does nothing in a tick
		equal(t, "the new entity being alive", y.Alive(born), true)
		equal(t, "the removed entity being alive", y.Alive(old), false)
		equal(t, "the table", slices.Equal(y.things.Tables()[0].Entities(), []ecs.Entity{old}), true)
	})
	equal(t, "the table", slices.Equal(y.things.Tables()[0].Entities(), []ecs.Entity{born}), true)
	equal(t, "the new entity's number", y.numbers.Get(born).N, 2)
	equal(t, "the count", y.things.Count(), 1)
}

func TestTheNextSystemSeesTheChanges(t *testing.T) {
	var y *toy
	seen := 0
	y = newToy(t, ecs.Config{}, ecs.NewPlugin("later", 1, func(w *ecs.World) {
		w.AddSystem(ecs.System{Name: "later", Stage: ecs.Enemies, After: []string{"script"}, Run: func(*ecs.Rand) { seen = y.stored() }})
	}))
	y.tick(func() { y.spawn(1) })
	equal(t, "entities seen", seen, 1)
}

// Random changes must leave the tables, and the pointers that they keep into
// arche's storage, equal to a map.
func TestTablesEqualAMap(t *testing.T) {
	type thing struct {
		n        int
		labelled bool
	}
	y, rng, want := newToy(t, ecs.Config{}), ecs.NewRand(1, "test"), map[ecs.Entity]thing{}
	var known []ecs.Entity
	change := func() {
		n := ecs.Between(rng, 0, 255)
		if len(known) == 0 || n < 100 {
			e := y.spawn(n)
			known, want[e] = append(known, e), thing{n: n}
			return
		}
		e := known[ecs.Between(rng, 0, len(known)-1)]
		was, alive := want[e]
		switch n % 5 {
		case 0:
			y.Remove(e)
			alive = false
		case 1:
			y.labels.Add(e, label{uint8(was.n)})
			was.labelled = true
		case 2:
			y.labels.Remove(e)
			was.labelled = false
		case 3:
			y.markers.Add(e, marker{})
		case 4:
			y.markers.Remove(e)
		}
		want[e] = was
		if !alive {
			delete(want, e)
		}
	}
	for range 200 {
		y.tick(func() {
			for range 25 {
				change()
			}
		})
		got := map[ecs.Entity]thing{}
		for _, table := range y.things.Tables() {
			labels := y.labels.Column(table)
			for i, e := range table.Entities() {
				n := &y.numbers.Column(table)[i]
				got[e] = thing{n.N, labels != nil && int(labels[i].L) == n.N}
				equal(t, "Get's pointer", y.numbers.Get(e), n)
			}
		}
		if !maps.Equal(got, want) || y.stored() != len(want) || y.things.Count() != len(want) {
			t.Fatalf("tick %d: the tables differ from the map", y.Tick())
		}
	}
	equal(t, "tables", len(y.things.Tables()), 4)
}
