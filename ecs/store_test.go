package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/sortie-engine/sortie/ecs"
)

// If this fails after an upgrade of arche, store.go has to be written again.
func TestArcheLaysOutColumnsAsAssumed(t *testing.T) {
	w := arche.NewWorld(8)
	sizes := map[arche.ID]uintptr{
		arche.ComponentID[padded](&w):   unsafe.Sizeof(padded{}),
		arche.ComponentID[[3]uint8](&w): 3,
		arche.ComponentID[marker](&w):   0,
	}
	var ids []arche.ID
	for id := range sizes {
		ids = append(ids, id)
	}
	var rows []arche.Entity
	for range 100 { // past several growths
		rows = append(rows, w.NewEntity(ids...))
	}
	for q := w.Batch().NewQ(100, ids...); q.Next(); {
		rows = append(rows, q.Entity())
	}
	for id, size := range sizes {
		first := w.GetUnchecked(rows[0], id)
		if first == nil {
			t.Fatalf("a column of %d bytes has no address", size)
		}
		w.RemoveEntity(rows[len(rows)-1])
		rows = rows[:len(rows)-1]
		for i, e := range rows {
			if got := uintptr(w.GetUnchecked(e, id)) - uintptr(first); got != uintptr(i)*size {
				t.Fatalf("row %d of a column of %d bytes is at offset %d", i, size, got)
			}
		}
	}
}

// Plugins may depend on the order of rows and tables, and replays on those plugins.
func TestRowsAreInTheOrderThatArcheAloneGives(t *testing.T) {
	y, rng := newToy(t, ecs.Config{}), rand.New(rand.NewPCG(1, 2))
	model := arche.NewWorld()
	n, l, m := arche.ComponentID[number](&model), arche.ComponentID[label](&model), arche.ComponentID[marker](&model)
	var ours []ecs.Entity
	var theirs []arche.Entity
	toggle := func(i int, id arche.ID, add, remove func()) {
		if model.Has(theirs[i], id) {
			model.Remove(theirs[i], id)
			remove()
		} else {
			model.Add(theirs[i], id)
			add()
		}
	}
	for step := range 3000 {
		switch i, job := rng.IntN(len(ours)+1)-1, rng.IntN(7); {
		case i < 0 || job < 2:
			ours, theirs = append(ours, y.spawn(step)), append(theirs, model.NewEntity(n))
			(*number)(model.Get(theirs[len(theirs)-1], n)).N = step
		case job < 4:
			y.Remove(ours[i])
			model.RemoveEntity(theirs[i])
			ours, theirs = slices.Delete(ours, i, i+1), slices.Delete(theirs, i, i+1)
		case job < 6:
			toggle(i, m, func() { y.markers.Add(ours[i], marker{}) }, func() { y.markers.Remove(ours[i]) })
		default:
			toggle(i, l, func() { y.labels.Add(ours[i], label{}) }, func() { y.labels.Remove(ours[i]) })
		}
		y.Flush()
		if step%7 > 0 {
			continue
		}
		var got, want []int
		for q := y.ArcheQuery(arche.All()); q.Next(); {
			got = append(got, (*number)(q.Get(y.numbers.ID())).N)
		}
		for q := model.Query(arche.All()); q.Next(); {
			want = append(want, (*number)(q.Get(n)).N)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("after step %d the order is %v, want %v", step, got, want)
		}
	}
}
