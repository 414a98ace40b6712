package ecs_test

import (
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
)

func TestTrackersFindWhatMayHaveBeenWritten(t *testing.T) {
	type tracked struct{ N int }
	type other struct{ N int }
	var (
		c             ecs.Component[tracked]
		o             ecs.Component[other]
		a             *ecs.Archetype
		first, second *ecs.Tracker
	)
	plugin := ecs.NewPlugin("test", 1, func(w *ecs.World) {
		c, o = ecs.Register[tracked](w), ecs.Register[other](w)
		a, first, second = w.NewArchetype("thing", c, o), w.NewTracker(c), w.NewTracker(c)
	})
	empty, _ := ecs.New(ecs.Config{}, nil, plugin)
	w, err := ecs.New(ecs.Config{}, nil, plugin)
	if err != nil {
		t.Fatal(err)
	}
	things, table := make([]ecs.Entity, 20), a.Tables()[0]
	var all []int32
	for i := range things {
		things[i], _ = a.Spawn()
		all = append(all, int32(things[i].Slot()))
	}
	for _, step := range []struct {
		name  string
		do    func()
		whole bool
		slots []int32
	}{
		{"spawning", func() {}, true, all},
		{"a tick", func() {}, false, nil},
		{"Peek", func() { c.Peek(table) }, false, nil},
		{"Column of another component", func() { o.Column(table) }, false, nil},
		{"Column", func() { c.Column(table) }, true, nil},
		{"Get", func() { c.Get(things[17]).N++ }, false, all[17:18]},
		{"Remove", func() { w.Remove(things[3]) }, false, all[3:4]},
		{"Add", func() { c.Add(things[9], tracked{1}) }, false, all[9:10]},
		{"a tick of one stage", func() { w.Step(ecs.Input) }, true, nil},
	} {
		step.do()
		w.Step()
		for _, k := range []*ecs.Tracker{first, second} {
			if whole, slots := k.TakeTable(table), k.TakeSlots(nil); whole != step.whole || !slices.Equal(slots, step.slots) {
				t.Errorf("after %s the table is dirty: %v, and so are the slots %v; want %v and %v", step.name, whole, slots, step.whole, step.slots)
			}
		}
	}
	if e, in, row := first.At(things[19].Slot()); e != things[19] || in != table || row != 3 {
		t.Errorf("the last entity is %v in row %d; want it in the gap", e, row)
	}
	if err := w.CopyFrom(empty); err != nil {
		t.Fatal(err)
	}
	if e, _, _ := first.At(things[19].Slot()); e.ID() != 0 || !slices.Contains(first.TakeSlots(nil), all[19]) {
		t.Error("an entity that a copy has replaced is not dirty and gone")
	}
}
