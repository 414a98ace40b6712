package ecs

import (
	"cmp"
	"slices"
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
	slots      []slot
	dirty      []trackers // by slot
	free       []uint32
	nextID     uint32
	inUse      []uint32 // the living ids of nextID's block, from before the last wrap
	used       int      // living entities, and room reserved for more
	limit      int
	firstLimit int // the limit when set-up ended
}

// A slot says where an entity's components are.
type slot struct {
	id    uint32 // 0 once removed
	row   uint32
	table *Table
}

// idBlock is how many ids are handed out between two looks at which are in use.
const idBlock = 1 << 20

func (es *entities) newID() uint32 {
	for {
		id := es.nextID
		es.nextID++
		if id%idBlock == 0 {
			es.inUse = es.inUse[:0]
			for _, s := range es.slots[1:] {
				if s.id != 0 && s.id/idBlock == id/idBlock {
					es.inUse = append(es.inUse, s.id)
				}
			}
			slices.Sort(es.inUse)
		}
		if _, taken := slices.BinarySearch(es.inUse, id); id != 0 && !taken {
			return id
		}
	}
}

// add makes an entity of t's next row.
func (es *entities) add(t *Table) Entity {
	e := Entity{id: es.nextID}
	if e.id%idBlock != 0 && len(es.inUse) == 0 {
		es.nextID++
	} else {
		e.id = es.newID()
	}
	if n := len(es.free); n > 0 {
		e.slot, es.free = es.free[n-1], es.free[:n-1]
	} else {
		e.slot, es.slots = uint32(len(es.slots)), append(es.slots, slot{})
		es.growDirty()
	}
	es.slots[e.slot], es.dirty[e.slot] = slot{e.id, uint32(t.len), t}, allTrackers
	*t.entity(t.len) = e
	t.len++
	return e
}

// Alive reports whether e has been spawned and not removed.
func (w *World) Alive(e Entity) bool {
	return int(e.slot) < len(w.entities.slots) && w.entities.slots[e.slot].id == e.id
}

// Remove removes e. It stops being Alive at once, and leaves its table when
// the running system returns. Removing what is not alive does nothing.
func (w *World) Remove(e Entity) {
	if !w.Alive(e) {
		return
	}
	s := &w.entities.slots[e.slot]
	s.id, w.entities.dirty[e.slot] = 0, allTrackers
	s.table.thinned = true
	a := s.table.archetype
	a.count--
	if a.count >= a.reserved {
		w.entities.used--
	}
	w.pending.removed = append(w.pending.removed, e.slot)
	w.pending.any = true
}

// SetEntityLimit sets how many entities may live at once: 10,000 at first.
// Spawn fails beyond it, and once one run of a system has spawned twice as many.
func (w *World) SetEntityLimit(n int) { w.entities.limit = n }

// EntityLimit returns what SetEntityLimit set.
func (w *World) EntityLimit() int { return w.entities.limit }
