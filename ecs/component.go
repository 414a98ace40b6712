package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// A Component gives access to the values of type T in one world.
type Component[T any] struct {
	world *World
	index int
}

// AnyComponent is a Component of any type.
type AnyComponent interface {
	columnIn(w *World) int
}

// column describes a registered component type.
type column struct {
	dataType
	typ      reflect.Type
	size     uintptr
	id       arche.ID
	layout   plain.Layout
	salt     uint64            // in the hash of an entity that it was added to
	tag      bool              // it stands for an archetype, and is no component
	defaults map[string][]byte // by the name of an archetype
}

const (
	entityColumn = 0   // every entity has its own Entity as a component
	maxColumns   = 240 // arche counts a table's columns in a byte, in steps of 16
)

// Register returns the component of type T, which may hold only integers and
// booleans, in any nesting of structs and arrays. Registering a type again
// returns the same component.
func Register[T any](w *World) Component[T] {
	i := w.register(reflect.TypeFor[T]())
	if c := &w.columns[i]; c.salt == 0 { // by its place in its own plugin, so that others may grow
		w.lastSalt = plain.Mix(w.lastSalt + plain.Golden)
		c.salt = w.lastSalt
	}
	return Component[T]{w, i}
}

func (w *World) register(t reflect.Type) int {
	if i := slices.IndexFunc(w.columns, func(c column) bool { return c.typ == t }); i >= 0 {
		return i
	}
	w.mustBeInSetUp("the first Register of " + t.String())
	layout, err := plain.Of(t)
	if err != nil {
		panic(err)
	}
	if len(w.columns) == maxColumns {
		panic(fmt.Errorf("a world holds at most %d component types and archetypes together", maxColumns))
	}
	c := column{typ: t, size: t.Size(), id: arche.TypeID(&w.store, t), layout: layout}
	c.dataType = dataType{schema: plain.SchemaOf(t), owner: w.installing()}
	for i := range w.columns {
		if c.isTwinOf(&w.columns[i].dataType) {
			c.twin++
		}
	}
	w.columns = append(w.columns, c)
	return len(w.columns) - 1
}

func (c Component[T]) columnIn(w *World) int {
	if c.world != w {
		panic(fmt.Errorf("the component %v was not registered in this world", reflect.TypeFor[T]()))
	}
	return c.index
}

// Get returns e's component, or nil if e is not Alive or has none. The pointer
// is valid until the running system returns.
func (c Component[T]) Get(e Entity) (value *T) {
	if es := &c.world.entities; int(e.slot) < len(es.slots) {
		if s := &es.slots[e.slot]; s.id == e.id {
			if first := s.table.first[c.index]; first != nil {
				// Every slot has a mark, so this needs no check of the bounds.
				*(*trackers)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(es.dirty)), e.slot)) = allTrackers
				return (*T)(unsafe.Add(first, uintptr(s.row)*unsafe.Sizeof(*value)))
			}
		}
	}
	return nil
}

// Add gives e the component, or replaces its value, when the running system returns.
func (c Component[T]) Add(e Entity, value T) {
	*(*T)(c.world.pending.add(e, c.index, unsafe.Sizeof(value))) = value
}

// Remove takes the component from e, if it has it, when the running system
// returns. The components of e's archetype stay, since systems rely on them.
func (c Component[T]) Remove(e Entity) {
	p := &c.world.pending
	p.edits = append(p.edits, edit{e, int32(c.index), removal})
	p.any = true
}

// All iterates over the Alive entities that have the component. The loop may
// spawn, remove and break freely; it does not meet what it spawns.
func (c Component[T]) All() iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		for _, t := range c.world.tables {
			values := c.Column(t)
			for i := range values {
				if e := t.Entities()[i]; c.world.Alive(e) && !yield(e, &values[i]) {
					return
				}
			}
		}
	}
}

// SetDefault gives the value that Load takes a field from, for entities of the
// named archetype or kind, when their save lacks it. Without one it is zero.
func (c Component[T]) SetDefault(archetype string, value T) {
	c.world.setDefault(c.index, archetype, unsafe.Pointer(&value))
}

// setDefault is kept out of Component, whose methods are compiled again for
// every component type in every package of a game.
func (w *World) setDefault(index int, archetype string, value unsafe.Pointer) {
	w.mustBeInSetUp("SetDefault")
	column := &w.columns[index]
	if column.defaults == nil {
		column.defaults = map[string][]byte{}
	}
	column.defaults[archetype] = unsafe.Slice((*byte)(value), column.size)
}

// ID returns arche's id of the component, for use with World.ArcheQuery.
func (c Component[T]) ID() arche.ID { return c.world.columns[c.index].id }
