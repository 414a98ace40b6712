package ecs

import (
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
)

// A Table is one of arche's archetypes: entities with the same components,
// stored as a column for each. Ranging over columns is the fastest way through
// many entities. An entity removed by the running system is still in its table.
type Table struct {
	archetype *Archetype
	columns   []int
	ids       []arche.ID // of columns
	cells     []cell     // by column index, for every column of the world
	rowSize   uintptr
	len       int
}

type cell struct {
	first  unsafe.Pointer // the column in arche's storage
	offset uintptr        // the component in a staged row, or absent
}

const absent = ^uintptr(0)

func (w *World) newTable(a *Archetype, columns []int) *Table {
	t := &Table{archetype: a, columns: columns, ids: make([]arche.ID, len(columns)), cells: make([]cell, len(w.columns))}
	for i := range t.cells {
		t.cells[i].offset = absent
	}
	for i, c := range columns {
		t.ids[i] = w.columns[c].id
		t.cells[c].offset = t.rowSize
		t.rowSize += (w.columns[c].size + 7) &^ 7
	}
	a.tables = append(a.tables, t)
	w.tables = append(w.tables, t)
	for _, q := range w.queries {
		q.consider(t)
	}
	return t
}

func (t *Table) has(column int) bool { return t.cells[column].offset != absent }

// toggled returns the table that differs from t in one column. Added columns
// are kept sorted, so that the order of adding does not matter.
func (w *World) toggled(t *Table, column int) *Table {
	a := t.archetype
	columns := slices.Clone(t.columns)
	if i := slices.Index(columns, column); i >= 0 {
		columns = slices.Delete(columns, i, i+1)
	} else {
		columns = append(columns, column)
		slices.Sort(columns[len(a.columns):])
	}
	return w.newTable(a, columns)
}

// neighbour is like toggled, but finds the table if it exists.
func (w *World) neighbour(t *Table, column int) *Table {
	for _, other := range t.archetype.tables {
		same := true
		for c := range t.cells {
			same = same && (t.has(c) == other.has(c)) != (c == column)
		}
		if same {
			return other
		}
	}
	return w.toggled(t, column)
}

// appended notes that arche has put e in t's last row. That may have moved the
// columns, so their starts are worked out again from where e is.
func (w *World) appended(t *Table, e arche.Entity) {
	for i, c := range t.columns {
		t.cells[c].first = unsafe.Add(w.store.GetUnchecked(e, t.ids[i]), -t.len*int(w.columns[c].size))
	}
	t.len++
	t.archetype.changes++
}

func (w *World) cellAt(t *Table, column, row int) unsafe.Pointer {
	return unsafe.Add(t.cells[column].first, row*int(w.columns[column].size))
}

// Entities returns the table's entities, in the order of its columns.
func (t *Table) Entities() []Entity {
	return unsafe.Slice((*Entity)(t.cells[entityColumn].first), t.len)
}

// Column returns the component of each of t's entities, or nil if they have
// none. The slice is valid until the running system returns.
func (c Component[T]) Column(t *Table) []T {
	first := t.cells[c.index].first
	if first == nil {
		return nil
	}
	return unsafe.Slice((*T)(first), t.len)
}
