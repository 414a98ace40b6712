package ecs

import (
	"slices"
	"unsafe"
)

// pending holds the changes of structure that wait for a system to return.
type pending struct {
	any     bool
	spawned []Entity
	edits   []edit
	removed []uint32 // slots
	arena   []uint64 // staged components; zero beyond its length
}

// An edit adds a component to an entity, or removes it if value is nil.
type edit struct {
	entity Entity
	column int
	value  unsafe.Pointer
}

// stage returns size zeroed bytes that stay put until the changes are applied.
func (p *pending) stage(size uintptr) unsafe.Pointer {
	p.any = true
	words := int(size/8) + 1
	if len(p.arena)+words > cap(p.arena) {
		// What was staged before stays in the old arena, kept by its pointers.
		p.arena = make([]uint64, 0, 2*cap(p.arena)+words)
	}
	start := len(p.arena)
	p.arena = p.arena[:start+words]
	return unsafe.Pointer(&p.arena[start])
}

// Flush makes spawns, removals and changes of components that were asked for
// between ticks take effect. During a tick it does nothing.
func (w *World) Flush() {
	if !w.stepping {
		w.applyPending()
	}
}

func (w *World) applyPending() {
	if w.pending.any {
		w.apply()
	}
}

func (w *World) apply() {
	p := &w.pending
	w.closeCursors()
	for _, index := range p.removed {
		w.applyRemoval(index)
	}
	for _, e := range p.spawned {
		if w.Alive(e) {
			w.applySpawn(&w.entities.slots[e.slot])
		}
	}
	for _, edit := range p.edits {
		if w.Alive(edit.entity) {
			w.applyEdit(edit)
		}
	}
	clear(p.arena)
	p.any, p.spawned, p.edits, p.removed, p.arena = false, p.spawned[:0], p.edits[:0], p.removed[:0], p.arena[:0]
}

func (w *World) applyRemoval(index uint32) {
	s := &w.entities.slots[index]
	if s.staged == nil {
		w.store.RemoveEntity(s.stored)
		s.table.len--
		s.table.archetype.changes++
	}
	*s = slot{}
	w.entities.free = append(w.entities.free, index)
}

func (w *World) applySpawn(s *slot) {
	t := s.table
	s.stored = w.store.NewEntity(t.ids...)
	w.appended(t, s.stored)
	for _, c := range t.columns {
		w.copyCell(c, w.cellAt(t, c, t.len-1), unsafe.Add(s.staged, t.cells[c].offset))
	}
	s.staged = nil
}

func (w *World) applyEdit(e edit) {
	s, id := &w.entities.slots[e.entity.slot], w.columns[e.column].id
	add := e.value != nil
	if add != s.table.has(e.column) && !slices.Contains(s.table.archetype.columns, e.column) {
		if add {
			w.store.Add(s.stored, id)
		} else {
			w.store.Remove(s.stored, id)
		}
		s.table.len--
		s.table = w.neighbour(s.table, e.column)
		w.appended(s.table, s.stored)
	}
	if add {
		w.copyCell(e.column, w.store.GetUnchecked(s.stored, id), e.value)
	}
}

func (w *World) copyCell(column int, to, from unsafe.Pointer) {
	size := w.columns[column].size
	copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
}
