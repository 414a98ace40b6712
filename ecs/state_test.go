package ecs_test

import (
	"testing"
	"unsafe"

	"github.com/sortie-engine/sortie/ecs"
)

type padded struct {
	A uint8
	B int64
	C bool
	D [2]int16
	E uint32 `hash:"-"`
}

func TestHashReadsFieldsAndNotPadding(t *testing.T) {
	var c ecs.Component[padded]
	var a *ecs.Archetype
	w, _ := build(func(w *ecs.World) {
		c = ecs.Register[padded](w)
		a = w.NewArchetype("padded", c)
	})
	e, _ := a.Spawn()
	clean := w.Hash()
	var p padded
	bytes := (*[unsafe.Sizeof(p)]byte)(unsafe.Pointer(c.Get(e)))
	within := func(i int, offset, size uintptr) bool { return uintptr(i)-offset < size }
	for i := range bytes {
		field := within(i, unsafe.Offsetof(p.A), 1) || within(i, unsafe.Offsetof(p.B), 8) ||
			within(i, unsafe.Offsetof(p.C), 1) || within(i, unsafe.Offsetof(p.D), 4)
		bytes[i] = 1
		if changed := w.Hash() != clean; changed != field {
			t.Errorf("byte %d changes the hash: %v, want %v", i, changed, field)
		}
		bytes[i] = 0
	}
}

func TestHashSeesEveryPartOfTheState(t *testing.T) {
	seen := map[uint64]string{}
	for name, change := range map[string]func(y *toy, a, b ecs.Entity){
		"nothing":          func(*toy, ecs.Entity, ecs.Entity) {},
		"the tick":         func(y *toy, _, _ ecs.Entity) { y.Step() },
		"the delta":        func(y *toy, _, _ ecs.Entity) { y.SetDelta(50) },
		"the next id":      func(y *toy, _, _ ecs.Entity) { y.Remove(y.spawn(0)) },
		"a draw":           func(y *toy, _, _ ecs.Entity) { y.Rand("script").Uint64() },
		"a State":          func(y *toy, _, _ ecs.Entity) { ecs.State[number](y.World).N++ },
		"a removal":        func(y *toy, a, _ ecs.Entity) { y.Remove(a) },
		"a value":          func(y *toy, a, _ ecs.Entity) { y.numbers.Get(a).N++ },
		"swapped values":   func(y *toy, a, b ecs.Entity) { y.numbers.Get(a).N, y.numbers.Get(b).N = 2, 1 },
		"a zero component": func(y *toy, a, _ ecs.Entity) { y.labels.Add(a, label{}) },
		"a marker":         func(y *toy, a, _ ecs.Entity) { y.markers.Add(a, marker{}) },
		"another's marker": func(y *toy, _, b ecs.Entity) { y.markers.Add(b, marker{}) },
	} {
		y := newToy(t, ecs.Config{}, ecs.NewPlugin("state", 1, func(w *ecs.World) { ecs.State[number](w) }))
		change(y, y.spawn(1), y.spawn(2))
		if other, ok := seen[y.Hash()]; ok {
			t.Errorf("%s and %s give the same hash", name, other)
		}
		seen[y.Hash()] = name
	}
}

func TestHashIgnoresStorageOrderAndResources(t *testing.T) {
	y := newToy(t, ecs.Config{})
	first := y.spawn(1)
	y.spawn(2)
	want := y.Hash()
	y.markers.Add(first, marker{})
	y.markers.Remove(first)
	ecs.Resource[number](y.World).N = 5
	y.Rand("unused")
	equal(t, "the hash", y.Hash(), want)
	equal(t, "the last row", y.things.Tables()[0].Entities()[1], first)
}

func TestStateIsLimitedLikeAComponent(t *testing.T) {
	_, err := build(func(w *ecs.World) { ecs.State[holder[float64]](w) })
	says(t, err, ".Parts.Bad is a float64")
}
