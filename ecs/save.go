package ecs

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
	"github.com/sortie-engine/sortie/ecs/internal/saved"
)

// saveVersion is the format that Save writes, and the newest that Load reads.
const saveVersion = 1

var errMidTick = errors.New("the world is in the middle of a tick, or a system has panicked")

// writers keeps their scratch space out of the worlds, which are many.
var writers = sync.Pool{New: func() any { return new(saved.Writer) }}

// Save appends the world's state to dst, between ticks: the clock, the ids,
// the random streams, every entity and State, and the plugins' notes. It has no
// checksum and no tuning; game.World.Save adds both, and docs/saves.md is the guide.
func (w *World) Save(dst []byte) ([]byte, error) {
	if w.stepping {
		return dst, errMidTick
	}
	if err := w.checkLists(); err != nil {
		return dst, err
	}
	w.flush()
	out := writers.Get().(*saved.Writer)
	defer writers.Put(out)
	out.Data = dst
	out.Uint(saveVersion, w.config.Seed, uint64(w.tick), uint64(w.delta))
	w.saveEntities(out)
	w.saveStreams(out)
	w.saveLists(out)
	w.saveTables(out)
	out.Count(len(w.states))
	for _, s := range w.states {
		s.saveType(out)
		out.Column(s.schema, s.value, 1)
	}
	w.saveEvents(out)
	out.Count(len(w.notes))
	for _, n := range w.notes {
		out.String(n.Name)
		out.Bytes(n.Save())
	}
	dst, out.Data = out.Data, nil
	return dst, nil
}

func (w *World) saveEntities(out *saved.Writer) {
	es := &w.entities
	limit := 0 // that of set-up, which may be tuned
	if es.limit != es.firstLimit {
		limit = 1 + min(max(es.limit, 0), math.MaxInt32-1)
	}
	out.Uint(uint64(es.nextID), uint64(limit), uint64(len(es.slots)))
	for _, list := range [...][]uint32{es.inUse, es.free} {
		out.Count(len(list))
		for _, n := range list {
			out.Uint(uint64(n))
		}
	}
}

func (w *World) saveStreams(out *saved.Writer) {
	used := slices.DeleteFunc(slices.Clone(w.streams), func(s stream) bool { return s.state == s.start })
	slices.SortFunc(used, stream.compare) // they are made in any order
	out.Count(len(used))
	for _, s := range used {
		out.String(s.name)
		out.Uint(s.state)
	}
}

// saveTables writes the types that are in use, and then the tables in the order
// in which they were first filled. One that is empty again still has its place.
func (w *World) saveTables(out *saved.Writer) {
	var types []int
	for _, t := range w.filled {
		for _, c := range t.columns {
			if c != t.archetype.tag() && !slices.Contains(types, c) {
				types = append(types, c)
			}
		}
	}
	out.Count(len(types))
	for _, c := range types {
		w.columns[c].saveType(out)
	}
	out.Count(len(w.filled))
	for _, t := range w.filled {
		a := t.archetype
		out.String(a.name)
		out.Uint(uint64(t.len), uint64(len(a.columns)-1), uint64(len(t.columns)-1))
		for _, c := range t.columns {
			if c != a.tag() {
				out.Count(slices.Index(types, c))
				out.Column(w.columns[c].schema, t.first[c], t.len)
			}
		}
	}
}

// saveEvents writes those that were emitted since the last tick, for the next.
func (w *World) saveEvents(out *saved.Writer) {
	waiting := slices.DeleteFunc(slices.Clone(w.queues), func(q queue) bool { _, n := q.waiting(); return n == 0 })
	out.Count(len(waiting))
	for _, q := range waiting {
		first, n := q.waiting()
		t := dataType{schema: eventSchema(q)}
		t.saveType(out)
		out.Count(n)
		out.Column(t.schema, first, n)
	}
}

// A dataType is the type of a component or a State, as a save knows it.
type dataType struct {
	schema *plain.Schema
	// owner is the plugin that first used it. With twin, which counts that
	// plugin's earlier types of the same name, it tells such types apart.
	owner string
	twin  int
}

func (t *dataType) saveType(out *saved.Writer) {
	out.String(t.schema.Name, t.owner)
	out.Count(t.twin)
	out.Fields(t.schema)
}

func (t *dataType) isTwinOf(other *dataType) bool {
	return t.owner == other.owner && t.schema.Name == other.schema.Name
}

// installing returns the name of the plugin that is being installed, or "".
func (w *World) installing() string {
	if len(w.plugins) == 0 {
		return ""
	}
	return w.plugins[len(w.plugins)-1].Name
}
