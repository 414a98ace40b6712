package ecs

import (
	"slices"
	"unsafe"
)

// pending holds the changes of structure that wait for a system to return.
type pending struct {
	any     bool
	spawned []Entity
	removed []uint32 // slots
	edits   []edit
	values  []uint64 // of the components that edits add
	staged  []*Table // the staging tables that are in use
}

// An edit adds a component to an entity, or removes it.
type edit struct {
	entity Entity
	column int32
	value  int32 // where in values it starts, or removal
}

const removal = -1

// stage makes room for the next spawn of an archetype, in a table of its own
// whose zeroed rows stay put until the changes are applied.
func (w *World) stage(a *Archetype) {
	if full := a.staging; full == nil || full.len > 0 {
		// What was staged before stays in the old table, kept by its entities' slots.
		t := &Table{archetype: a, columns: a.columns, staging: true, room: 2, first: make([]unsafe.Pointer, len(w.columns))}
		if full != nil {
			t.room = 2 * full.room
		}
		words := func(c int) int { return (t.room*int(w.columns[c].size) + 7) / 8 }
		total := 1 // so that an empty column at the end points into the memory too
		for _, c := range t.columns {
			total += words(c)
		}
		memory := make([]uint64, total)
		w.locate(t, func(c int) unsafe.Pointer {
			start := &memory[0]
			memory = memory[words(c):]
			return unsafe.Pointer(start)
		})
		a.staging = t
	}
	w.pending.staged = append(w.pending.staged, a.staging)
	w.pending.any = true
}

// flush makes spawns, removals and changes of components that were asked for
// between ticks take effect. During a tick it does nothing.
func (w *World) flush() {
	if w.pending.any && !w.stepping {
		w.apply()
	}
}

func (w *World) apply() {
	p, slots := &w.pending, w.entities.slots
	for _, index := range p.removed {
		if s := &slots[index]; !s.table.staging {
			w.removeRow(s.table, int(s.row))
			s.table.thinned = false
		}
	}
	w.entities.free = append(w.entities.free, p.removed...)
	for _, e := range p.spawned {
		if s := &slots[e.slot]; s.id != 0 && s.table.staging {
			w.applySpawns(s.table, int(s.row))
		}
	}
	for _, edit := range p.edits {
		if w.Alive(edit.entity) {
			w.applyEdit(&slots[edit.entity.slot], edit)
			w.entities.dirty[edit.entity.slot] = allTrackers
		}
	}
	w.dropPending()
}

func (w *World) dropPending() {
	p := &w.pending
	for i, t := range p.staged {
		for _, c := range t.cells {
			clear(unsafe.Slice((*byte)(c.first), uintptr(t.len)*c.size))
		}
		t.len, p.staged[i] = 0, nil
	}
	p.any, p.spawned, p.removed, p.staged = false, p.spawned[:0], p.removed[:0], p.staged[:0]
	p.edits, p.values = p.edits[:0], p.values[:0]
	w.cursors.used = 0
}

// applySpawns moves the entities of a staging table to their own, from a row on and
// for as long as they are alive.
func (w *World) applySpawns(from *Table, row int) {
	to, n := from.archetype.tables[0], 0
	for _, e := range from.Entities()[row:] {
		s := &w.entities.slots[e.slot]
		if s.id == 0 {
			break
		}
		s.table, s.row = to, uint32(to.len+n)
		n++
	}
	if to.len+n > to.room {
		w.grow(to, to.len+n)
	}
	for i, c := range from.cells {
		copyBytes(to.cells[i].at(to.len), c.at(row), uintptr(n)*c.size)
	}
	to.len += n
	to.archetype.changes += uint64(n)
}

func (w *World) applyEdit(s *slot, e edit) {
	from, column, add := s.table, int(e.column), e.value != removal
	if has := from.first[column] != nil; add != has {
		var to *Table
		if from.toggles != nil {
			to = from.toggles[column]
		}
		if to == nil {
			to = w.toggled(from, column)
		}
		if to != from {
			w.move(s, to)
		}
	}
	if c := w.cell(s.table, column); add {
		copyBytes(c.at(int(s.row)), unsafe.Pointer(&w.pending.values[e.value]), c.size)
	}
}

// move takes an entity to another table, with the components that both have.
func (w *World) move(s *slot, to *Table) {
	from, row := s.table, int(s.row)
	if to.len == to.room {
		w.grow(to, to.len+1)
	}
	both := from.columns
	if len(to.columns) < len(both) {
		both = to.columns
	}
	for _, column := range both {
		if c := w.cell(to, column); c.size > 0 {
			copyBytes(c.at(to.len), cell{from.first[column], c.size}.at(row), c.size)
		}
	}
	w.removeRow(from, row)
	s.table, s.row = to, uint32(to.len)
	to.len++
}

// add notes an edit, and returns where its value of the given size goes.
func (p *pending) add(e Entity, column int, size uintptr) unsafe.Pointer {
	start, words := len(p.values), int(size/8)+1
	p.values = slices.Grow(p.values, words)[:start+words]
	p.edits = append(p.edits, edit{e, int32(column), int32(start)})
	p.any = true
	return unsafe.Pointer(&p.values[start])
}
