package ecs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

type (
	number struct{ N int }
	label  struct{ L uint8 }
	marker struct{}
)

// A toy is a world with one archetype, and one system that does as a test says.
type toy struct {
	*ecs.World
	numbers ecs.Component[number]
	labels  ecs.Component[label]
	markers ecs.Component[marker]
	things  *ecs.Archetype
	script  func()
}

func newToy(t *testing.T, config ecs.Config, plugins ...ecs.Plugin) *toy {
	t.Helper()
	y := &toy{}
	_, err := ecs.New(config, []ecs.Plugin{ecs.NewPlugin("toy", 1, func(w *ecs.World) {
		y.World, y.numbers, y.labels, y.markers = w, ecs.Register[number](w), ecs.Register[label](w), ecs.Register[marker](w)
		y.things = w.NewArchetype("thing", y.numbers)
		w.AddSystem(ecs.System{Name: "script", Stage: ecs.Enemies, Run: func(*ecs.Rand) {
			if y.script != nil {
				y.script()
			}
		}})
	})}, plugins...)
	if err != nil {
		t.Fatal(err)
	}
	return y
}

// tick runs one tick, with f as the system.
func (y *toy) tick(f func()) {
	y.script = f
	y.Step()
	y.script = nil
}

func (y *toy) spawn(n int) ecs.Entity {
	e, ok := y.things.Spawn()
	if ok {
		y.numbers.Get(e).N = n
	}
	return e
}

// stored counts the entities in tables.
func (y *toy) stored() (n int) {
	for _, t := range y.things.Tables() {
		n += len(t.Entities())
	}
	return n
}

func build(install func(w *ecs.World)) (*ecs.World, error) {
	return ecs.New(ecs.Config{}, nil, ecs.NewPlugin("mine", 1, install))
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func says(t *testing.T, mistake any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(mistake), want) {
		t.Errorf("the mistake is %q, want it to say %q", fmt.Sprint(mistake), want)
	}
}

func panicOf(f func()) (p any) {
	defer func() { p = recover() }()
	f()
	return nil
}

func TestClock(t *testing.T) {
	y := newToy(t, ecs.Config{FirstTick: 1<<32 - 2})
	equal(t, "a tick's game time", y.Delta(), fixed.Second/60)
	y.tick(func() { equal(t, "the running tick", y.Tick(), 1<<32-1) })
	y.Step()
	equal(t, "the tick after the wrap", y.Tick(), 0)
}

func TestSetUpCallsAreRefusedInARunningWorld(t *testing.T) {
	y := newToy(t, ecs.Config{})
	for name, call := range map[string]func(){
		"AddSystem":    func() { y.AddSystem(ecs.System{}) },
		"NewArchetype": func() { y.NewArchetype("late") },
		"NewQuery":     func() { y.NewQuery() },
		"Register":     func() { ecs.Register[int8](y.World) },
		"State":        func() { ecs.State[int8](y.World) },
		"Tune":         func() { ecs.Tune(y.World, "late", marker{}) },
		"Reserve":      func() { y.things.Reserve(1) },
	} {
		p := panicOf(call)
		says(t, p, name)
		says(t, p, "belongs in a plugin's Install")
	}
}
