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
	first     []unsafe.Pointer // each column's start, by its index in the world; nil if there is none yet
	len       int
	written   uint64   // the columns that have been handed out since a Tracker last asked
	dirty     trackers // those to whom all of it is dirty
	room      int      // rows that the columns have
	archetype *Archetype
	thinned   bool   // the running system has removed some of its entities
	staging   bool   // it holds spawns that have yet to take effect, and is not arche's
	cells     []cell // the columns that take memory
	columns   []int
	toggles   []*Table       // by column: where adding or removing it leads, once known
	stored    []arche.Entity // what arche calls each row
}

// A cell is a column's start, and the size of one of its components.
type cell struct {
	first unsafe.Pointer
	size  uintptr
}

func (c cell) at(row int) unsafe.Pointer { return unsafe.Add(c.first, uintptr(row)*c.size) }

func (w *World) cell(t *Table, column int) cell { return cell{t.first[column], w.columns[column].size} }

// copyBytes spares the usual sizes of a component the call of memmove. Go makes
// that for any array of more than 16 bytes.
func copyBytes(to, from unsafe.Pointer, size uintptr) {
	switch {
	case size == 8:
		*(*[8]byte)(to) = *(*[8]byte)(from)
	case size == 2:
		*(*[2]byte)(to) = *(*[2]byte)(from)
	case size >= 16 && size <= 128:
		for at := uintptr(0); at < size-16; at += 16 {
			*(*[16]byte)(unsafe.Add(to, at)) = *(*[16]byte)(unsafe.Add(from, at))
		}
		*(*[16]byte)(unsafe.Add(to, size-16)) = *(*[16]byte)(unsafe.Add(from, size-16))
	default:
		copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
	}
}

func (w *World) newTable(a *Archetype, columns []int) *Table {
	t := &Table{archetype: a, columns: columns, dirty: allTrackers, first: make([]unsafe.Pointer, len(w.columns))}
	a.tables = append(a.tables, t)
	w.tables = append(w.tables, t)
	for _, q := range w.queries {
		q.consider(t)
	}
	return t
}

// tableWith returns the table of an archetype that has the given columns, of
// which those beyond the archetype's own are sorted.
func (w *World) tableWith(a *Archetype, columns []int) *Table {
	for _, t := range a.tables {
		if slices.Equal(t.columns, columns) {
			return t
		}
	}
	return w.newTable(a, columns)
}

// toggled returns the table that differs from t in one column, or t if that is
// one of its archetype's own.
func (w *World) toggled(t *Table, column int) *Table {
	own, i := len(t.archetype.columns), slices.Index(t.columns, column)
	columns := slices.Clone(t.columns)
	switch {
	case i < 0:
		columns = append(columns, column)
		slices.Sort(columns[own:]) // so that the order of adding does not matter
	case i >= own:
		columns = slices.Delete(columns, i, i+1)
	}
	if t.toggles == nil {
		t.toggles = make([]*Table, len(w.columns))
	}
	t.toggles[column] = w.tableWith(t.archetype, columns)
	return t.toggles[column]
}

// locate notes where each of t's columns starts.
func (w *World) locate(t *Table, start func(column int) unsafe.Pointer) {
	t.cells = t.cells[:0]
	for _, c := range t.columns {
		t.first[c] = start(c)
		if size := w.columns[c].size; size > 0 {
			t.cells = append(t.cells, cell{t.first[c], size})
		}
	}
}

// removeRow fills the gap with the last row, as arche would.
func (w *World) removeRow(t *Table, row int) {
	t.len--
	t.archetype.changes++
	if row == t.len {
		return
	}
	last := *t.entity(t.len)
	s := &w.entities.slots[last.slot]
	s.row = uint32(row)
	if s.id == 0 { // it is about to go as well, and needs no components
		*t.entity(row) = last
		return
	}
	for _, c := range t.cells {
		copyBytes(c.at(row), c.at(t.len), c.size)
	}
}

func (t *Table) entity(row int) *Entity {
	return (*Entity)(unsafe.Add(t.first[entityColumn], uintptr(row)*unsafe.Sizeof(Entity{})))
}

// Entities returns the table's entities, in the order of its columns.
func (t *Table) Entities() []Entity {
	return *(*[]Entity)(unsafe.Pointer(&sliceHeader{t.first[entityColumn], t.len, t.len}))
}

// Alive is World.Alive for the entity in a row, and quicker.
func (t *Table) Alive(row int) bool { return !t.thinned || t.archetype.world.Alive(*t.entity(row)) }

// Column returns the component of each of t's entities, or nil if they have
// none. The slice is valid until the running system returns.
func (c Component[T]) Column(t *Table) []T {
	t.written |= columnBit(c.index)
	return c.Peek(t)
}

// Peek is Column for a system that only reads. Prefer it for bullets: after
// Column, each must be checked for changes before it is published. A write
// through Peek may be overlooked, by clients and by the rules.
func (c Component[T]) Peek(t *Table) []T {
	first := t.first[c.index]
	if first == nil {
		return nil
	}
	return *(*[]T)(unsafe.Pointer(&sliceHeader{first, t.len, t.len}))
}

// A sliceHeader stands in for unsafe.Slice, whose checks cost more than the loop over a short column.
type sliceHeader struct {
	first    unsafe.Pointer
	len, cap int
}
