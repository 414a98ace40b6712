package ecs

import (
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
)

// This file alone asks arche for memory. Each row of a table is one of arche's
// entities, which stays in its row while the world moves components from row to
// row. A row that falls empty is kept for the next spawn.
//
// That depends on how arche lays out memory, which it does not promise: a
// component's values are one array, in the order in which the rows were made,
// and removing the last row moves no other. TestArcheLaysOutColumnsAsAssumed
// fails if a new version changes that.

func newStore() arche.World {
	const initialCapacity = 8 // small, because a process holds thousands of worlds
	return arche.NewWorld(initialCapacity)
}

// grow has arche give t room for so many rows, and for one at least.
func (w *World) grow(t *Table, rows int) {
	if t.first[entityColumn] == nil {
		w.filled = append(w.filled, t)
	}
	// The archetype's tag goes last. arche makes a node for every step on the way,
	// and none of those may be another table's: its queries follow the nodes' order.
	tag := t.archetype.tag()
	w.ids = w.ids[:0]
	for _, c := range t.columns {
		if c != tag {
			w.ids = append(w.ids, w.columns[c].id)
		}
	}
	w.ids = append(w.ids, w.columns[tag].id)
	if more := rows - len(t.stored); more > 16 && rows > cap(t.stored) { // a batch allocates, but so does growing
		t.stored = slices.Grow(t.stored, more)
		for q := w.store.Batch().NewQ(more, w.ids...); q.Next(); {
			t.stored = append(t.stored, q.Entity())
		}
	}
	for len(t.stored) < max(rows, 1) {
		t.stored = append(t.stored, w.store.NewEntity(w.ids...))
	}
	t.room = len(t.stored)
	w.locate(t, func(c int) unsafe.Pointer { return w.store.GetUnchecked(t.stored[0], w.columns[c].id) })
}

// trim gives the empty rows back, so that arche's own queries do not meet them.
func (w *World) trim() {
	for _, t := range w.filled {
		for ; t.room > t.len; t.room-- {
			w.store.RemoveEntity(t.stored[t.room-1])
		}
		t.stored = t.stored[:t.room]
	}
}

// forgetTables takes the storage back to how set-up left it. The order in which
// tables were first filled is the order of queries, and arche cannot undo it.
func (w *World) forgetTables() {
	w.store, w.filled = newStore(), w.filled[:0]
	for _, c := range w.columns {
		arche.TypeID(&w.store, c.typ)
	}
	added := func(t *Table) bool { return len(t.columns) > len(t.archetype.columns) }
	w.tables = slices.DeleteFunc(w.tables, added)
	for _, q := range w.queries {
		q.tables = slices.DeleteFunc(q.tables, added)
	}
	for _, t := range w.tables {
		t.archetype.tables = t.archetype.tables[:1]
		t.len, t.room, t.stored = 0, 0, t.stored[:0]
		clear(t.first)
		clear(t.toggles)
	}
}
