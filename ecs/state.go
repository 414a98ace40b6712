package ecs

import (
	"reflect"
	"unsafe"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// Resource returns the world's one value of type T, which starts as zero. It is
// how plugins share handles and caches. It is neither hashed nor saved: what
// decides the match belongs in a component or in State.
func Resource[T any](w *World) *T {
	t := reflect.ValueOf(reflect.TypeFor[T]()).UnsafePointer() // a quicker key than the type itself
	r, ok := w.resources[t]
	if !ok {
		r = new(T)
		w.resources[t] = r
	}
	return r.(*T)
}

// State returns the world's one value of type T, which starts as zero and is in
// the state hash and in a save. T is limited like a component.
func State[T any](w *World) *T {
	s := Resource[hashed[T]](w)
	if !s.registered {
		w.mustBeInSetUp("the first State of " + reflect.TypeFor[T]().String())
		layout, err := plain.Of(reflect.TypeFor[T]())
		if err != nil {
			panic(err)
		}
		s.registered = true
		added := state{typ: reflect.TypeFor[T](), layout: layout, value: unsafe.Pointer(&s.value)}
		added.dataType = dataType{schema: plain.SchemaOf(added.typ), owner: w.installing()}
		for i := range w.states {
			if added.isTwinOf(&w.states[i].dataType) {
				added.twin++
			}
		}
		w.states = append(w.states, added)
	}
	return &s.value
}

type hashed[T any] struct {
	value      T
	registered bool
}

type state struct {
	dataType
	typ    reflect.Type
	layout plain.Layout
	value  unsafe.Pointer
	first  []byte // the value when set-up ended
}
