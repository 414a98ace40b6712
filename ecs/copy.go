package ecs

import (
	"errors"
	"slices"
	"unsafe"
)

// CopyFrom replaces the world's state with that of another, which was built
// from the same plugins and tuning. It reuses the world's memory, and so is the
// fast way to try out a future. Many goroutines may copy from one world at
// once, as long as none changes it and no spawn or removal is waiting.
func (w *World) CopyFrom(src *World) error {
	switch {
	case src.stepping:
		return errMidTick
	case !w.isBuiltLike(src):
		return errors.New("the two worlds were built from different plugins")
	case w == src:
		return nil
	}
	for _, q := range src.queues {
		if err := q.checkCopy(); err != nil {
			return err
		}
	}
	src.flush()
	w.empty()
	w.config.Seed, w.tick, w.delta = src.config.Seed, src.tick, src.delta
	w.copyStreams(src)
	for i, s := range src.states {
		copyBytes(w.states[i].value, s.value, s.schema.Size)
	}
	for _, q := range src.queues {
		q.copyTo(w)
	}
	w.copyEntities(src)
	w.restored()
	return nil
}

func (w *World) isBuiltLike(other *World) bool {
	return slices.EqualFunc(w.archetypes, other.archetypes, func(a, b *Archetype) bool {
		return a.salt == b.salt && slices.Equal(a.columns, b.columns)
	}) && slices.EqualFunc(w.columns, other.columns, func(a, b column) bool { return a.typ == b.typ }) &&
		slices.EqualFunc(w.states, other.states, func(a, b state) bool { return a.typ == b.typ })
}

func (w *World) copyStreams(src *World) {
	for i, s := range w.streams {
		if i < len(src.streams) && src.streams[i].name == s.name {
			*s.Rand = *src.streams[i].Rand
		} else { // made in another order while the worlds ran
			*s.Rand = *NewRand(w.config.Seed, s.name)
		}
	}
	for i, s := range src.streams {
		if i >= len(w.streams) || w.streams[i].name != s.name {
			*w.Rand(s.name) = *s.Rand
		}
	}
}

func (w *World) copyEntities(src *World) {
	es, from := &w.entities, &src.entities
	es.nextID, es.limit = from.nextID, from.limit
	es.free, es.inUse = append(es.free, from.free...), append(es.inUse, from.inUse...)
	es.slots = slices.Grow(es.slots, len(from.slots))[:len(from.slots)]
	clear(es.slots[1:])
	es.growDirty()

	place := func(i int) (*Archetype, []int) {
		return w.archetypes[src.filled[i].archetype.index], src.filled[i].columns
	}
	w.keepTablesIf(len(src.filled), place)
	for i, original := range src.filled {
		t := w.tableWith(place(i))
		t.len = original.len
		if t.len > t.room || t.first[entityColumn] == nil {
			w.grow(t, t.len)
		}
		if t.len == 0 {
			continue
		}
		for j, c := range t.cells {
			copyBytes(c.first, original.cells[j].first, uintptr(t.len)*c.size)
		}
		for row, e := range t.Entities() {
			es.slots[e.slot] = slot{e.id, uint32(row), t}
		}
	}
}

// keepTablesIf keeps the storage if the world's tables were first filled in the
// order that place gives for n of them, and forgets it if not.
func (w *World) keepTablesIf(n int, place func(i int) (*Archetype, []int)) {
	same := len(w.filled) <= n
	for i := 0; i < len(w.filled) && same; i++ {
		a, columns := place(i)
		same = w.filled[i].archetype == a && slices.Equal(w.filled[i].columns, columns)
	}
	if !same {
		w.forgetTables()
	}
}

// empty leaves the world with no entity and no event, and its states as they
// were after set-up. It also ends a tick that a panic broke off.
func (w *World) empty() {
	if w.stepping {
		w.endTick()
	}
	w.dropPending()
	es := &w.entities
	es.slots, es.free, es.inUse, es.limit = es.slots[:1], es.free[:0], es.inUse[:0], es.firstLimit
	for _, t := range w.filled {
		t.len = 0
	}
	for _, s := range w.states {
		copy(unsafe.Slice((*byte)(s.value), len(s.first)), s.first)
	}
	for _, q := range w.queues {
		q.reset(0)
	}
	w.busyQueues = w.busyQueues[:0]
}

// restored counts the entities of a new state, and tells the plugins of it.
func (w *World) restored() {
	w.markEverything()
	w.busyQueues = w.busyQueues[:0]
	for _, q := range w.queues {
		if _, n := q.waiting(); n > 0 {
			w.busyQueues = append(w.busyQueues, q)
		}
	}
	w.entities.used = 0
	for _, a := range w.archetypes {
		a.count = 0
		for _, t := range a.tables {
			a.count += t.len
		}
		a.changes++
		w.entities.used += max(a.count, a.reserved)
	}
	for _, f := range w.onRestore {
		f()
	}
}
