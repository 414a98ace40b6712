package ecs_test

import (
	"testing"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/sortie-engine/sortie/ecs"
)

func TestQueryFindsTablesMadeLater(t *testing.T) {
	var labelled *ecs.Query
	y := newToy(t, ecs.Config{}, ecs.NewPlugin("query", 1, func(w *ecs.World) {
		labelled = w.NewQuery(ecs.Register[number](w), ecs.Register[label](w))
	}))
	y.spawn(1)
	e := y.spawn(2)
	equal(t, "tables before any label", len(labelled.Tables()), 0)
	y.tick(func() { y.labels.Add(e, label{}) })
	equal(t, "tables", len(labelled.Tables()), 1)
	equal(t, "entities", len(labelled.Tables()[0].Entities()), 1)
	equal(t, "the entity", labelled.Tables()[0].Entities()[0], e)
}

func TestArcheQueriesMayBeFinishedClosedOrLeft(t *testing.T) {
	y := newToy(t, ecs.Config{})
	y.spawn(3)
	y.spawn(4)
	self, filter := ecs.Register[ecs.Entity](y.World), arche.All(y.numbers.ID())
	for range 300 { // more than arche has locks
		y.tick(func() {
			sum := 0
			for q := y.ArcheQuery(filter); q.Next(); {
				sum += (*number)(q.Get(y.numbers.ID())).N
			}
			equal(t, "the sum", sum, 7)
			y.ArcheQuery(filter).Close()
			left := y.ArcheQuery(filter)
			left.Next()
			e := *(*ecs.Entity)(left.Get(self.ID()))
			y.spawn(y.numbers.Get(e).N)
			y.Remove(e)
		})
	}
	equal(t, "entities", y.stored(), 2)
}

func TestArcheQueriesMayBeLeftAnyNumberOfTimesInOneSystem(t *testing.T) {
	y := newToy(t, ecs.Config{})
	y.spawn(3)
	y.Remove(y.spawn(100))
	gone := y.spawn(100)
	y.spawn(4)
	y.tick(func() { y.Remove(gone) })
	filter, sum := arche.All(y.numbers.ID()), 0
	y.tick(func() {
		for outer := y.ArcheQuery(filter); outer.Next(); {
			for range 1000 {
				y.ArcheQuery(filter).Next()
			}
			sum += (*number)(outer.Get(y.numbers.ID())).N
			y.spawn(0)
		}
	})
	equal(t, "the sum of the loop around them", sum, 7)
	equal(t, "entities", y.ArcheQuery(filter).Count(), 4)
}
