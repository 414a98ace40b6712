package ecs

import (
	"reflect"
	"unsafe"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// Resource returns the world's one value of type T, which starts as zero. It is
// how plugins share handles and caches. It is not in the state hash: what
// decides the match belongs in a component or in State.
func Resource[T any](w *World) *T {
	t := reflect.TypeFor[T]()
	r, ok := w.resources[t]
	if !ok {
		r = new(T)
		w.resources[t] = r
	}
	return r.(*T)
}

// State returns the world's one value of type T, which starts as zero and is in
// the state hash. T is limited like a component.
func State[T any](w *World) *T {
	s := Resource[hashed[T]](w)
	if !s.registered {
		w.mustBeInSetUp("the first State of " + reflect.TypeFor[T]().String())
		layout, err := plain.Of(reflect.TypeFor[T]())
		if err != nil {
			panic(err)
		}
		s.registered = true
		w.states = append(w.states, state{w.plugins[len(w.plugins)-1].Name, layout, unsafe.Pointer(&s.value)})
	}
	return &s.value
}

type hashed[T any] struct {
	value      T
	registered bool
}

type state struct {
	plugin string
	layout plain.Layout
	value  unsafe.Pointer
}

// Hash digests the whole state between ticks: the clock, every entity's
// components, every State and the random streams. It is the same on every CPU,
// and does not depend on the order of storage, on padding or on Go's names.
func (w *World) Hash() uint64 {
	w.Flush()
	var sum uint64
	for _, n := range [...]uint64{w.config.Seed, uint64(w.tick), uint64(w.delta), uint64(w.entities.nextID)} {
		sum = plain.Mix(sum + plain.Golden + n)
	}
	for _, r := range w.streams { // a sum, so the map's order does not matter
		if r.state != r.start {
			sum += plain.Mix(r.state ^ plain.Mix(r.start))
		}
	}
	var salt uint64
	for i, s := range w.states {
		if i == 0 || s.plugin != w.states[i-1].plugin {
			salt = plain.HashName(s.plugin)
		}
		salt = plain.Mix(salt)
		sum += s.layout.Hash(salt, s.value)
	}
	for _, t := range w.tables {
		for row := range t.len {
			sum += w.hashRow(t, row)
		}
	}
	return sum
}

func (w *World) hashRow(t *Table, row int) uint64 {
	sum := t.archetype.salt
	for i, c := range t.columns {
		salt := plain.Mix(uint64(i))
		if i >= len(t.archetype.columns) { // having an added component counts, even an empty one
			salt = w.columns[c].salt
			sum += salt
		}
		sum += w.columns[c].layout.Hash(salt, w.cell(t, c).at(row))
	}
	return plain.Mix(sum)
}
