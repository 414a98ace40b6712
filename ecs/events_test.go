package ecs_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
)

func TestEventsLastOneTick(t *testing.T) {
	y := newToy(t, ecs.Config{})
	q := ecs.Events[int](y.World)
	y.tick(func() { q.Emit(1) })
	q.Emit(2)
	equal(t, "the first tick's events", fmt.Sprint(q.All()), "[1]")
	y.tick(func() { ecs.Events[int](y.World).Emit(3) })
	equal(t, "the second tick's events", fmt.Sprint(q.All()), "[2 3]")
	y.Step()
	equal(t, "the third tick's events", len(q.All()), 0)
}

func TestAQueueHoldsTwiceTheEntityLimit(t *testing.T) {
	y := newToy(t, ecs.Config{})
	y.SetEntityLimit(5)
	q := ecs.Events[int](y.World)
	y.tick(func() {
		for i := range 100 {
			q.Emit(i)
		}
	})
	equal(t, "events", len(q.All()), 10)
}
