package ecs

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/ecs/internal/plain"
	"github.com/sortie-engine/sortie/ecs/internal/saved"
)

// Limits of a save, each far above what a program can make.
const (
	maxSaved   = 1 << 16 // streams, lists, names in a list, tables, states, queues or notes
	maxSlots   = 1 << 20 // unless the world's own entity limit asks for more
	maxChanges = 100
)

// A loader reads one save into a world.
type loader struct {
	saved.Reader
	world   *World
	lists   map[string]renaming
	doomed  []Entity // they refer to a name that is gone
	changes []string
}

// Load replaces the world's state with a saved one. Types, fields, archetypes
// and names are matched by their names, and each thing that had to be dropped
// or defaulted gets a sentence in changes. If there is none, the world goes on
// bit for bit as the saved one would have. After an error the world is empty.
//
// The bytes may be anything, but their numbers are handed to the plugins as
// they are: load only what a program of yours has saved.
func (w *World) Load(save []byte) (changes []string, err error) {
	if err := w.checkLists(); err != nil {
		return nil, err
	}
	l := &loader{Reader: saved.Reader{Data: save}, world: w}
	w.empty()
	l.loadClock()
	l.loadEntities()
	l.loadStreams()
	l.loadLists()
	l.loadTables()
	l.loadStates()
	l.loadEvents()
	notes := l.readNotes()
	if l.End() == nil {
		w.restored()
		for _, e := range l.doomed {
			w.Remove(e)
		}
		w.flush()
		l.loadNotes(notes)
	}
	if l.Err != nil {
		w.empty()
		w.restored()
		return nil, errors.New(printable(l.Err.Error()))
	}
	return l.changes, nil
}

// change reports something that was not carried over as it was, once.
func (l *loader) change(format string, args ...any) {
	switch text := printable(fmt.Sprintf(format, args...)); {
	case len(l.changes) > maxChanges || slices.Contains(l.changes, text):
	case len(l.changes) == maxChanges:
		l.changes = append(l.changes, "there are more changes than these")
	default:
		l.changes = append(l.changes, text)
	}
}

// printable keeps a name from a file from writing to a terminal or a log as it likes.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return '?'
		}
		return r
	}, text)
}

func (l *loader) loadClock() {
	w := l.world
	if v := l.Uint(math.MaxUint64); v != saveVersion {
		l.Fail(fmt.Errorf("its state has format %d, and this program reads up to %d: use a newer one", v, saveVersion))
	}
	w.config.Seed = l.Uint(math.MaxUint64)
	w.tick = uint32(l.Uint(math.MaxUint32))
	w.delta = fixed.Duration(l.Uint(math.MaxUint64))
}

func (l *loader) loadEntities() {
	es := &l.world.entities
	es.nextID = uint32(l.Uint(math.MaxUint32))
	if limit := int(l.Uint(math.MaxInt32)); limit > 0 {
		es.limit = limit - 1
	}
	// Every slot but the first is free or has a row, and either takes a byte.
	slots := max(l.Count(max(maxSlots, min(es.firstLimit, math.MaxInt32/4)*4)), 1)
	es.slots = append(es.slots, make([]slot, slots-1)...)
	es.growDirty()
	for range l.Count(slots) {
		es.inUse = append(es.inUse, uint32(l.Uint(math.MaxUint32)))
	}
	for range l.Count(slots) {
		es.free = append(es.free, uint32(l.Uint(uint64(slots-1))))
	}
}

func (l *loader) loadStreams() {
	w := l.world
	for _, s := range w.streams {
		*s.Rand = *NewRand(w.config.Seed, s.name)
	}
	for range l.Count(maxSaved) {
		if name, state := l.String(), l.Uint(math.MaxUint64); l.Err == nil {
			w.Rand(name).state = state
		}
	}
}

// A savedType is a dataType as it was saved.
type savedType struct {
	name, owner string
	twin        int
	fields      []saved.Field
	plan        *saved.Plan
	planned     *plain.Schema
}

func (l *loader) readType() savedType {
	return savedType{name: l.String(), owner: l.String(), twin: int(l.Uint(maxSaved)), fields: l.Fields()}
}

func (s *savedType) hasNameOf(t *dataType) bool {
	return s.name == t.schema.Name || s.name != "" && s.name == t.schema.Was
}

func (s *savedType) is(t *dataType) bool {
	return s.hasNameOf(t) && s.owner == t.owner && s.twin == t.twin
}

// fill reads a column of saved values into rows of today's type, the first of
// which holds the defaults. It returns the rows that refer to a name that is gone.
func (l *loader) fill(from *savedType, column []byte, to *plain.Schema, first unsafe.Pointer, rows int) (lost []lostName) {
	if l.Err != nil || rows == 0 {
		return nil
	}
	if from.planned != to {
		from.plan, from.planned = saved.NewPlan(from.fields, to), to
		for _, text := range from.plan.Changes {
			l.change("%s", text)
		}
	}
	if err := from.plan.Read(column, first, rows); err != nil {
		l.Fail(err)
		return nil
	}
	for i := range from.plan.Indexes {
		lost = append(lost, l.rename(&from.plan.Indexes[i], to, first, rows)...)
	}
	return lost
}

func (l *loader) loadStates() {
	states := l.world.states
	filled := make([]bool, len(states))
	for n := l.Count(maxSaved); n > 0 && l.Err == nil; n-- {
		from, column := l.readType(), l.Column()
		i := slices.IndexFunc(states, func(s state) bool { return from.is(&s.dataType) })
		if i < 0 {
			l.change("the state %s of plugin %s is gone, and was dropped", from.name, from.owner)
			continue
		}
		filled[i] = true
		for _, lost := range l.fill(&from, column, states[i].schema, states[i].value, 1) {
			l.Fail(fmt.Errorf("the state %v", lost))
		}
	}
	for i, s := range states {
		if !filled[i] {
			l.change("the state %s of plugin %s is new, and is as at the start of a match", s.schema.Name, s.owner)
		}
	}
}

func (l *loader) loadEvents() {
	w := l.world
	for n := l.Count(maxSaved); n > 0 && l.Err == nil; n-- {
		from, rows, column := l.readType(), int(l.Uint(maxSlots)), l.Column()
		i := slices.IndexFunc(w.queues, func(q queue) bool { return eventSchema(q).Name == from.name })
		if i < 0 || !isPlain(w.queues[i].eventType()) || rows > 2*w.entities.firstLimit {
			l.change("events of type %s, emitted since the last tick, were dropped: %d", from.name, rows)
			continue
		}
		for _, lost := range l.fill(&from, column, eventSchema(w.queues[i]), w.queues[i].reset(rows), rows) {
			l.Fail(fmt.Errorf("the event %v", lost))
		}
	}
}
