package ecs_test

import (
	"testing"
	"unsafe"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

type holder[T any] struct {
	Fine  int
	Parts [2]struct{ Bad T }
}

func refusal[T any]() error {
	_, err := build(func(w *ecs.World) { ecs.Register[T](w) })
	return err
}

func TestPointersAndFloatsAreRefusedByField(t *testing.T) {
	for want, err := range map[string]error{
		".Parts.Bad is a *int, which holds a pointer":           refusal[holder[*int]](),
		".Parts.Bad is a string, which holds a pointer":         refusal[holder[string]](),
		".Parts.Bad is a []int, which holds a pointer":          refusal[holder[[]int]](),
		".Parts.Bad is a map[int]int, which holds a pointer":    refusal[holder[map[int]int]](),
		".Parts.Bad is a interface {}, which holds a pointer":   refusal[holder[any]](),
		".Parts.Bad is a func(), which holds a pointer":         refusal[holder[func()]](),
		".Parts.Bad is a chan int, which holds a pointer":       refusal[holder[chan int]](),
		".Parts.Bad is a unsafe.Pointer, which holds a pointer": refusal[holder[unsafe.Pointer]](),
		".Parts.Bad is a float32, which differs between CPUs":   refusal[holder[float32]](),
		".Parts.Bad is a float64, which differs between CPUs":   refusal[holder[float64]](),
		".Parts.Bad is a complex64, which differs between CPUs": refusal[holder[complex64]](),
		".hidden is a *bool": refusal[struct {
			hidden *bool `hash:"-"`
		}](),
		"takes 65537 bytes, and the limit is 65536": refusal[[65537]byte](),
	} {
		says(t, err, `plugin "mine"`)
		says(t, err, want)
	}
	for _, err := range []error{refusal[holder[fixed.Vec]](), refusal[holder[ecs.Entity]](), refusal[holder[bool]]()} {
		equal(t, "the error for a plain type", err, nil)
	}
}

func TestComponentOfAnotherWorldIsRefused(t *testing.T) {
	other := newToy(t, ecs.Config{})
	_, err := build(func(w *ecs.World) { w.NewArchetype("thing", other.numbers) })
	says(t, err, "ecs_test.number was not registered in this world")
}

func TestAddAndRemoveWaitForTheSystemToReturn(t *testing.T) {
	y := newToy(t, ecs.Config{})
	e, bystander := y.spawn(1), y.spawn(2)
	y.tick(func() {
		y.labels.Add(e, label{7})
		y.markers.Add(e, marker{})
		equal(t, "the label while the system runs", y.labels.Get(e), nil)
	})
	equal(t, "the label", *y.labels.Get(e), label{7})
	equal(t, "having a marker", y.markers.Get(e) != nil, true)
	y.tick(func() {
		y.labels.Add(e, label{8})
		y.markers.Remove(e)
		y.markers.Remove(bystander)
		y.numbers.Remove(e)
	})
	equal(t, "the replaced label", *y.labels.Get(e), label{8})
	equal(t, "the marker", y.markers.Get(e), nil)
	equal(t, "the archetype's own component", *y.numbers.Get(e), number{1})
	equal(t, "the bystander's number", *y.numbers.Get(bystander), number{2})
}

func TestAllMaySpawnRemoveAndBreak(t *testing.T) {
	y := newToy(t, ecs.Config{})
	y.spawn(1)
	second := y.spawn(2)
	y.spawn(4)
	y.tick(func() {
		sum := 0
		for _, n := range y.numbers.All() {
			sum += n.N
			y.Remove(second)
			y.spawn(100)
		}
		equal(t, "the sum of what was met", sum, 1+4)
		for range y.numbers.All() {
			break
		}
	})
	equal(t, "entities", y.stored(), 4)
}
