package ecs_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
)

func fill(a *ecs.Archetype) (n int) {
	for _, ok := a.Spawn(); ok; _, ok = a.Spawn() {
		n++
	}
	return n
}

func TestEntityLimitKeepsReservedRoom(t *testing.T) {
	var ships *ecs.Archetype
	y := newToy(t, ecs.Config{}, ecs.NewPlugin("ships", 1, func(w *ecs.World) {
		w.SetEntityLimit(10)
		ships = w.NewArchetype("ship", ecs.Register[number](w))
		ships.Reserve(4)
	}))
	e := y.spawn(0)
	equal(t, "further things", fill(y.things), 5)
	equal(t, "ships", fill(ships), 4)
	y.tick(func() { y.Remove(e) })
	equal(t, "things in the room that was freed", fill(y.things), 1)
	y.Flush()
	equal(t, "things in tables that ships do not share", y.stored(), 6)
}

func TestSpawningAndRemovingWithoutEndMeetsTheLimit(t *testing.T) {
	y, n := newToy(t, ecs.Config{}), 0
	y.tick(func() {
		for e, ok := y.things.Spawn(); ok && n < 1_000_000; e, ok = y.things.Spawn() {
			y.Remove(e)
			n++
		}
	})
	equal(t, "spawns", n, 2*ecs.DefaultEntityLimit)
	equal(t, "spawns afterwards", fill(y.things), ecs.DefaultEntityLimit)
}

func TestArchetypeMistakes(t *testing.T) {
	_, err := build(func(w *ecs.World) { w.NewArchetype("twin", ecs.Register[number](w), ecs.Register[number](w)) })
	says(t, err, `archetype "twin" has the component ecs_test.number twice`)
	_, err = build(func(w *ecs.World) { w.NewArchetype("early").Spawn() })
	says(t, err, "Spawn belongs in a system")
	_, err = build(func(w *ecs.World) {
		for range 240 {
			w.NewArchetype("many")
		}
	})
	says(t, err, "at most 240 component types and archetypes")
}
