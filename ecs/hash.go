package ecs

import (
	"unsafe"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// Hash digests the whole state between ticks: the clock, every entity's
// components, every State and the random streams. It is the same on every CPU,
// and does not depend on the order of storage, on padding or on Go's names.
// To be sure that two worlds have the same future, compare their Digest.
func (w *World) Hash() uint64 {
	w.flush()
	var sum uint64
	for _, n := range [...]uint64{w.config.Seed, uint64(w.tick), uint64(w.delta), uint64(w.entities.nextID)} {
		sum = plain.Mix(sum + plain.Golden + n)
	}
	for _, r := range w.streams { // a sum, so their order does not matter
		if r.state != r.start {
			sum += plain.Mix(r.state ^ plain.Mix(r.start))
		}
	}
	var salt uint64
	for i, s := range w.states {
		if i == 0 || s.owner != w.states[i-1].owner {
			salt = plain.HashName(s.owner)
		}
		salt = plain.Mix(salt)
		sum += s.layout.Hash(salt, s.value)
	}
	for _, t := range w.tables {
		for row := range t.len {
			sum += w.hashRow(t, row)
		}
	}
	return sum
}

func (w *World) hashRow(t *Table, row int) uint64 {
	sum := t.archetype.salt
	for i, c := range t.columns {
		salt := plain.Mix(uint64(i))
		if i >= len(t.archetype.columns) { // having an added component counts, even an empty one
			salt = w.columns[c].salt
			sum += salt
		}
		sum += w.columns[c].layout.Hash(salt, w.cell(t, c).at(row))
	}
	return plain.Mix(sum)
}

// A Digest stands for all that decides a world's future. Compare two with ==.
type Digest struct {
	_ struct{}

	// Hash is World.Hash.
	Hash uint64
	// Rest covers what that leaves out: the order of tables and rows, the slots
	// and ids to come, the entity limit if it was changed, the events that wait
	// for the next tick, and each field that indexes a list of names, by its name.
	Rest uint64
}

// Digest digests the world between ticks. It is the same on every CPU.
func (w *World) Digest() Digest {
	d, es := Digest{Hash: w.Hash()}, &w.entities
	add := func(n uint64) { d.Rest = plain.Mix(d.Rest + plain.Golden + n) }
	for _, list := range [...][]uint32{es.free, es.inUse} {
		add(uint64(len(list)))
		for _, n := range list {
			add(uint64(n))
		}
	}
	if es.limit != es.firstLimit {
		add(uint64(es.limit))
	}
	for _, t := range w.filled {
		add(t.archetype.salt)
		for _, c := range t.columns[len(t.archetype.columns):] {
			add(w.columns[c].salt)
		}
		for _, e := range t.Entities() {
			add(uint64(e.id)<<32 | uint64(e.slot))
		}
		for _, c := range t.columns {
			d.Rest += w.hashNames(d.Rest, w.columns[c].schema, t.first[c], t.len)
		}
	}
	for _, s := range w.states {
		d.Rest += w.hashNames(d.Rest, s.schema, s.value, 1)
	}
	for _, q := range w.queues { // a sum, since they are made in any order
		if first, n := q.waiting(); n > 0 && isPlain(q.eventType()) {
			layout, _ := plain.Of(q.eventType())
			var sum uint64
			for i := range uintptr(n) {
				sum = plain.Mix(sum + plain.Golden + layout.Hash(0, unsafe.Add(first, i*q.eventType().Size())))
			}
			d.Rest += sum
		}
	}
	return d
}

// hashNames digests the names that rows of a type refer to. As in Hash, a field
// that is zero adds nothing, so that a new one keeps old digests.
func (w *World) hashNames(salt uint64, s *plain.Schema, first unsafe.Pointer, rows int) (sum uint64) {
	for i := range s.Indexes {
		f := &s.Indexes[i]
		hashes := w.list(f.List).hashes
		for _, offset := range f.Offsets {
			salt = plain.Mix(salt + plain.Golden)
			for row := range uintptr(rows) {
				v := f.Read(unsafe.Add(first, row*s.Size+offset))
				if v == 0 {
					continue
				}
				name := uint64(v)
				if index := uint64(v - f.From); index < uint64(len(hashes)) {
					name = hashes[index]
				}
				sum += plain.Mix(salt + uint64(row)*plain.Golden ^ name)
			}
		}
	}
	return sum
}
