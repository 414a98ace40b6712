package ecs

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/sortie-engine/sortie/ecs/internal/saved"
)

// A savedTable is a table as it was saved, and where it goes.
type savedTable struct {
	archetype *Archetype
	rows      int
	columns   []int // of the table that it goes to
	values    []savedColumn
}

type savedColumn struct {
	column int
	from   *savedType
	data   []byte
}

func (l *loader) loadTables() {
	w := l.world
	types := make([]savedType, l.Count(maxColumns))
	for i := range types {
		types[i] = l.readType()
	}
	var tables []savedTable
	room := len(w.entities.slots) - 1
	for n := l.Count(maxSaved); n > 0 && l.Err == nil; n-- {
		t := l.readTable(types, room)
		room -= t.rows
		if t.archetype != nil {
			tables = append(tables, t)
		}
	}
	if l.Err != nil {
		return
	}
	w.keepTablesIf(len(tables), func(i int) (*Archetype, []int) { return tables[i].archetype, tables[i].columns })
	for i := 0; i < len(tables) && l.Err == nil; i++ {
		l.loadTable(&tables[i])
	}
	l.checkFree()
}

func (l *loader) readTable(types []savedType, room int) savedTable {
	w, name := l.world, l.String()
	t := savedTable{rows: int(l.Uint(uint64(room)))}
	own, count := int(l.Uint(maxColumns)), l.Count(maxColumns)
	if i := slices.IndexFunc(w.archetypes, func(a *Archetype) bool { return a.name == name }); i >= 0 {
		t.archetype, t.columns = w.archetypes[i], slices.Clone(w.archetypes[i].columns)
	} else if t.rows > 0 {
		l.change("%s is gone, and its entities were dropped: %d", name, t.rows)
	}
	t.values = make([]savedColumn, 0, count)
	for i := range count {
		index, data := int(l.Uint(maxColumns)), l.Column()
		if index >= len(types) {
			l.Fail(errors.New("a table has an unknown type"))
		}
		if l.Err != nil || t.archetype == nil {
			continue
		}
		c := t.match(w, &types[index], i < own)
		switch {
		case c >= 0:
			t.values = append(t.values, savedColumn{c, &types[index], data})
			if !slices.Contains(t.columns, c) {
				t.columns = append(t.columns, c)
			}
		case t.rows > 0:
			l.change("%s no longer has the component %s, which was dropped", name, types[index].name)
		}
	}
	if t.archetype != nil {
		slices.Sort(t.columns[len(t.archetype.columns):])
	}
	return t
}

func (t *savedTable) find(column int) int {
	return slices.IndexFunc(t.values, func(v savedColumn) bool { return v.column == column })
}

// match returns today's column for a saved component, or -1. One that was the
// archetype's own must still be, and one that had been added may be any.
func (t *savedTable) match(w *World, from *savedType, own bool) int {
	fits := func(c int) bool {
		return from.hasNameOf(&w.columns[c].dataType) && t.find(c) < 0 && !w.columns[c].tag
	}
	if i := slices.IndexFunc(t.archetype.columns, fits); i >= 0 {
		return t.archetype.columns[i]
	}
	best := -1
	for c := 0; c < len(w.columns) && !own; c++ {
		if fits(c) && (best < 0 || from.is(&w.columns[c].dataType)) {
			best = c
		}
	}
	return best
}

func (l *loader) loadTable(from *savedTable) {
	w, a := l.world, from.archetype
	t := w.tableWith(a, from.columns)
	start, end := t.len, t.len+from.rows // two saved tables may have become one
	if end > t.room || t.first[entityColumn] == nil {
		w.grow(t, end)
	}
	if from.rows == 0 {
		return
	}
	var lost []lostName
	for _, c := range t.columns {
		to := &w.columns[c]
		first := w.cell(t, c).at(start)
		row := unsafe.Slice((*byte)(first), to.size)
		clear(row)
		copy(row, to.defaults[a.name])
		if i := from.find(c); i >= 0 {
			lost = append(lost, l.fill(from.values[i].from, from.values[i].data, to.schema, first, from.rows)...)
		} else if !to.tag {
			saved.Repeat(first, to.size, from.rows)
			l.change("%s now has the component %s, at its default", a.name, to.schema.Name)
		}
	}
	slots := w.entities.slots
	for ; t.len < end && l.Err == nil; t.len++ {
		e := *t.entity(t.len)
		if e.id == 0 || e.slot >= uint32(len(slots)) || slots[e.slot].id != 0 {
			l.Fail(fmt.Errorf("an entity of %s has no id, or no slot of its own", a.name))
			return
		}
		slots[e.slot] = slot{e.id, uint32(t.len), t}
	}
	for i, name := range lost {
		if i == 0 || name.name != lost[i-1].name {
			l.change("entities of %s were dropped: their %v", a.name, name)
		}
		l.doomed = append(l.doomed, *t.entity(start + name.row))
	}
}

// checkFree checks the list of free slots, and adds those of dropped entities.
func (l *loader) checkFree() {
	es := &l.world.entities
	listed := make([]bool, len(es.slots))
	for _, index := range es.free {
		if listed[index] || es.slots[index].id != 0 {
			l.Fail(errors.New("a slot is both free and taken"))
		}
		listed[index] = true
	}
	for index := range es.slots {
		if es.slots[index].id == 0 && !listed[index] {
			es.free = append(es.free, uint32(index))
		}
	}
}
