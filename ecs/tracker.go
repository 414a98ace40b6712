package ecs

import (
	"encoding/binary"
	"math/bits"
)

// A Tracker finds what is dirty: what may have been written since it last
// looked. An entity becomes dirty when it is spawned or removed, gains or loses
// a component, or is passed to Get. A whole table becomes dirty when Column is
// called for one of the tracker's components, and whenever the state or the
// length of a tick is replaced or a tick leaves out a stage. Peek marks nothing.
//
// The marks are not part of the state, so use them only to skip work.
type Tracker struct {
	world   *World
	bit     trackers
	columns uint64 // by columnBit
}

// trackers is a set of a world's trackers, with a bit for each.
type trackers = uint8

const allTrackers = ^trackers(0)

// columnBit stands for a column in a set. That several share a bit is harmless.
func columnBit(column int) uint64 { return 1 << (column & 63) }

// NewTracker returns a tracker of the given components. A world has up to eight.
func (w *World) NewTracker(components ...AnyComponent) *Tracker {
	w.mustBeInSetUp("NewTracker")
	k := &Tracker{world: w, bit: 1 << len(w.trackers)}
	if k.bit == 0 {
		panic("a world has at most 8 trackers")
	}
	for _, c := range components {
		k.columns |= columnBit(c.columnIn(w))
	}
	w.trackers = append(w.trackers, k)
	return k
}

// TakeTable reports whether the whole of t is dirty, and clears that mark.
func (k *Tracker) TakeTable(t *Table) bool {
	if t.written != 0 {
		for _, each := range k.world.trackers {
			if t.written&each.columns != 0 {
				t.dirty |= each.bit
			}
		}
		t.written = 0
	}
	dirty := t.dirty&k.bit != 0
	t.dirty &^= k.bit
	return dirty
}

// TakeSlots appends the slots of the dirty entities to dst, in order, and clears
// their marks. At says what is in each now.
func (k *Tracker) TakeSlots(dst []int32) []int32 {
	mine := uint64(k.bit) * 0x0101_0101_0101_0101
	for first, rest := 0, k.world.entities.dirty; len(rest) >= markBlock; first, rest = first+markBlock, rest[markBlock:] {
		block := (*[markBlock]byte)(rest)
		if (word(block[:])|word(block[8:])|word(block[16:])|word(block[24:]))&mine == 0 {
			continue
		}
		for at := 0; at < markBlock; at += 8 {
			eight := word(block[at:])
			binary.LittleEndian.PutUint64(block[at:], eight&^mine)
			for eight &= mine; eight != 0; eight &= eight - 1 {
				dst = append(dst, int32(first+at+bits.TrailingZeros64(eight)/8))
			}
		}
	}
	return dst
}

// Marks are looked through so many at a time.
const markBlock = 32

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// Clear clears the mark of one entity.
func (k *Tracker) Clear(e Entity) { k.world.entities.dirty[e.slot] &^= k.bit }

// At returns the entity in a slot, and its table and row there. If the slot is
// free, it returns the zero Entity and no table.
func (k *Tracker) At(slot int) (e Entity, t *Table, row int) {
	if slots := k.world.entities.slots; slot > 0 && slot < len(slots) && slots[slot].id != 0 {
		s := &slots[slot]
		return Entity{s.id, uint32(slot)}, s.table, int(s.row)
	}
	return Entity{}, nil, 0
}

// growDirty gives every slot a mark.
func (es *entities) growDirty() {
	for len(es.dirty) < len(es.slots) {
		es.dirty = append(es.dirty, make([]trackers, markBlock)...)
	}
}

func (w *World) markTables() {
	for _, t := range w.tables {
		t.dirty = allTrackers
	}
}

func (w *World) markEverything() {
	w.markTables()
	for rest := w.entities.dirty; len(rest) >= 8; rest = rest[8:] {
		binary.LittleEndian.PutUint64(rest, ^uint64(0))
	}
}
