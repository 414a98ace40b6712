package ecs

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// An Archetype is a named sort of entity, with the components that each starts
// with. Two archetypes never share a table, even if their components are equal.
type Archetype struct {
	world    *World
	index    int
	name     string // in a save: unique, unlike the one that it was given
	salt     uint64
	columns  []int
	tables   []*Table // the first has exactly the starting components
	staging  *Table   // holds its spawns until they take effect
	count    int
	reserved int
	changes  uint64
}

// NewArchetype declares a sort of entity. Its name goes into the state hash,
// and a save finds it by that.
func (w *World) NewArchetype(name string, components ...AnyComponent) *Archetype {
	w.mustBeInSetUp("NewArchetype")
	a := &Archetype{world: w, index: len(w.archetypes), salt: plain.HashName(name), columns: []int{entityColumn}}
	a.name = unique(name, func(name string) bool {
		return slices.ContainsFunc(w.archetypes, func(other *Archetype) bool { return other.name == name })
	})
	for _, c := range components {
		i := c.columnIn(w)
		if slices.Contains(a.columns, i) {
			panic(fmt.Errorf("archetype %q has the component %v twice", name, w.columns[i].typ))
		}
		a.columns = append(a.columns, i)
	}
	// arche tells archetypes apart by their types, so each gets an empty one of its own.
	tag := reflect.ArrayOf(len(w.archetypes), reflect.TypeFor[archetypeTag]())
	a.columns = append(a.columns, w.register(tag))
	w.columns[a.tag()].tag = true
	w.archetypes = append(w.archetypes, a)
	return a
}

type archetypeTag struct{}

// tag returns the column that only this archetype has.
func (a *Archetype) tag() int { return a.columns[len(a.columns)-1] }

// Spawn makes an entity whose components are zero, or reports false at the
// entity limit. The entity is Alive at once, so that Get can fill it in, and
// joins its table when the running system returns.
func (a *Archetype) Spawn() (Entity, bool) {
	w := a.world
	if !w.sealed {
		panic("Spawn belongs in a system, not in Install")
	}
	if a.count >= a.reserved {
		// The second test stops a system that removes what it spawns, without end.
		if w.entities.used >= w.entities.limit || len(w.pending.spawned) >= 2*w.entities.limit {
			return Entity{}, false
		}
		w.entities.used++
	}
	a.count++
	if t := a.staging; t == nil || t.len == 0 || t.len == t.room {
		w.stage(a)
	}
	e := w.entities.add(a.staging)
	w.pending.spawned = append(w.pending.spawned, e)
	return e, true
}

// Reserve keeps room under the entity limit for n entities of this archetype.
func (a *Archetype) Reserve(n int) {
	a.world.mustBeInSetUp("Reserve")
	a.world.entities.used += n - a.reserved
	a.reserved = n
}

// Count returns how many entities of this archetype are Alive.
func (a *Archetype) Count() int { return a.count }

// Tables returns the tables that hold this archetype's entities. There is more
// than one only if components have been added to some, or removed.
func (a *Archetype) Tables() []*Table { return a.tables }

// Changes counts the entities that have joined or left this archetype's tables.
// Pointers to their components stay valid for as long as it stays the same.
func (a *Archetype) Changes() uint64 { return a.changes }
