package ecs

import (
	"cmp"
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
)

// An Entity refers to one thing in a world. It is safe to keep, in a component
// too: once the thing is gone it is not Alive and has no components. The zero
// Entity refers to nothing.
type Entity struct {
	id   uint32
	slot uint32 `hash:"-"`
}

// ID returns the entity's number, as clients see it. Numbers count up from
// spawn to spawn and wrap, passing over 0 and those still in use.
func (e Entity) ID() uint32 { return e.id }

// Slot returns a small index that is the entity's own while it lives, and is
// then reused. It suits a slice kept beside the world.
func (e Entity) Slot() int { return int(e.slot) }

// Compare orders entities by age, oldest first, also across the wrap of ids.
func (e Entity) Compare(other Entity) int { return cmp.Compare(int32(e.id-other.id), 0) }

// entities hands out ids and slots. They are the engine's and not arche's, so
// that an entity can be referred to before its deferred spawn takes effect.
type entities struct {
	ids    []uint32 // by slot, and 0 once removed; apart from slots, to keep Alive in the cache
	slots  []slot
	free   []uint32
	nextID uint32
	inUse  []uint32 // the living ids of nextID's block, from before the last wrap
	used   int      // living entities, and room reserved for more
	limit  int
}

type slot struct {
	stored arche.Entity
	table  *Table
	staged unsafe.Pointer // the components, until the spawn takes effect
}

func (es *entities) newID() uint32 {
	const block = 1 << 20
	for {
		id := es.nextID
		es.nextID++
		if id%block == 0 {
			es.inUse = es.inUse[:0]
			for _, living := range es.ids[1:] {
				if living != 0 && living/block == id/block {
					es.inUse = append(es.inUse, living)
				}
			}
			slices.Sort(es.inUse)
		}
		if _, taken := slices.BinarySearch(es.inUse, id); id != 0 && !taken {
			return id
		}
	}
}

func (es *entities) add(t *Table, staged unsafe.Pointer) Entity {
	e := Entity{id: es.newID()}
	if n := len(es.free); n > 0 {
		e.slot, es.free = es.free[n-1], es.free[:n-1]
	} else {
		e.slot, es.slots, es.ids = uint32(len(es.slots)), append(es.slots, slot{}), append(es.ids, 0)
	}
	es.ids[e.slot], es.slots[e.slot] = e.id, slot{table: t, staged: staged}
	return e
}

// Alive reports whether e has been spawned and not removed.
func (w *World) Alive(e Entity) bool {
	return int(e.slot) < len(w.entities.ids) && w.entities.ids[e.slot] == e.id
}

// Remove removes e. It stops being Alive at once, and leaves its table when
// the running system returns. Removing what is not alive does nothing.
func (w *World) Remove(e Entity) {
	if !w.Alive(e) {
		return
	}
	w.entities.ids[e.slot] = 0
	a := w.entities.slots[e.slot].table.archetype
	if a.count--; a.count >= a.reserved {
		w.entities.used--
	}
	w.pending.removed = append(w.pending.removed, e.slot)
	w.pending.any = true
}

// SetEntityLimit sets how many entities may live at once. Spawn fails beyond
// it, and once one run of a system has spawned twice as many.
func (w *World) SetEntityLimit(n int) { w.entities.limit = n }
