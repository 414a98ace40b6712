package ecs_test

import (
	"math"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
)

func TestAStaleEntityRefersToNothing(t *testing.T) {
	y := newToy(t, ecs.Config{})
	old := y.spawn(1)
	y.tick(func() { y.Remove(old) })
	heir := y.spawn(2)
	equal(t, "the reused slot", heir.Slot(), old.Slot())
	equal(t, "the new id", heir.ID(), old.ID()+1)
	for _, e := range []ecs.Entity{old, {}} {
		y.tick(func() {
			y.Remove(e)
			y.labels.Add(e, label{})
		})
		equal(t, "being alive", y.Alive(e), false)
		equal(t, "the component", y.numbers.Get(e), nil)
	}
	equal(t, "the heir's number", y.numbers.Get(heir).N, 2)
	equal(t, "the heir's label", y.labels.Get(heir), nil)
}

func TestIDsWrapPastZeroAndKeepTheirOrder(t *testing.T) {
	y := newToy(t, ecs.Config{FirstEntityID: math.MaxUint32})
	last, first := y.spawn(0), y.spawn(0)
	equal(t, "the last id", last.ID(), math.MaxUint32)
	equal(t, "the id after it", first.ID(), 1)
	equal(t, "the older against the newer", last.Compare(first), -1)
	equal(t, "the newer against the older", first.Compare(last), 1)
}

func TestIDsInUseAreSkippedAfterAWrap(t *testing.T) {
	y := newToy(t, ecs.Config{})
	y.spawn(0)
	gone := y.spawn(0)
	y.spawn(0)
	y.Remove(gone)
	y.SkipToID(math.MaxUint32)
	for _, want := range []uint32{math.MaxUint32, 2, 4} {
		equal(t, "the id", y.spawn(0).ID(), want)
	}
}
