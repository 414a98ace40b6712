package ecs

import (
	"fmt"
	"slices"
)

// A Note is what a plugin adds to a saved world, so that it can mend its own
// components when the program that loads them has changed: the shape of a
// script, say, beside the cursors that point into it. It describes the program
// and never the match, so CopyFrom has no need of it.
type Note struct {
	// Name is unique in a world, and follows the rule of CheckName.
	Name string
	// Save returns the note. The world only reads it.
	Save func() []byte
	// Load is given the note, or nil if the save has none, once every entity is
	// in place. It may change the world as a system may. It returns a sentence
	// for each thing that it dropped or reset, or an error to refuse the save.
	// The bytes come from outside, and are valid until it returns.
	Load func(note []byte) (changes []string, err error)
	// Names, if set, gives the note charge of the list of AddNames that has its
	// Name. A load then passes it the saved list, and leaves the indexes into
	// that list as they were saved, for Load to carry over.
	Names func(saved []string)

	_ struct{}
}

// AddNote adds a note to every save of the world.
func (w *World) AddNote(n Note) {
	w.mustBeInSetUp("AddNote")
	switch err := CheckName(n.Name); {
	case err != nil:
		panic(fmt.Errorf("a note: %w", err))
	case slices.ContainsFunc(w.notes, func(other Note) bool { return other.Name == n.Name }):
		panic(fmt.Errorf("two notes have the Name %q: rename one", n.Name))
	case n.Save == nil || n.Load == nil:
		panic(fmt.Errorf("note %q needs both Save and Load", n.Name))
	}
	w.notes = append(w.notes, n)
}

// OnRestore has f called whenever Load or CopyFrom has replaced the world's
// state, to empty a cache or a list that outlives a tick. A cache that checks
// Archetype.Changes needs no such help.
func (w *World) OnRestore(f func()) {
	w.mustBeInSetUp("OnRestore")
	w.onRestore = append(w.onRestore, f)
}

// readNotes returns the saved note for each of the world's, or nil.
func (l *loader) readNotes() [][]byte {
	notes := make([][]byte, len(l.world.notes))
	for n := l.Count(maxSaved); n > 0 && l.Err == nil; n-- {
		name, note := l.String(), l.Bytes()
		if i := slices.IndexFunc(l.world.notes, func(n Note) bool { return n.Name == name }); i >= 0 {
			notes[i] = slices.Clip(note)
		} else {
			l.change("the note %s is for no plugin of this program, and was dropped", name)
		}
	}
	return notes
}

func (l *loader) loadNotes(notes [][]byte) {
	var name string
	defer func() {
		if cause := recover(); cause != nil {
			l.Fail(fmt.Errorf("%s: reading its note panicked: %v", name, cause))
		}
	}()
	for i, n := range l.world.notes {
		name = n.Name
		changes, err := n.Load(notes[i])
		if err != nil {
			l.Fail(fmt.Errorf("%s: %w", name, err))
			return
		}
		l.world.flush()
		for _, text := range changes {
			l.change("%s", text)
		}
	}
}
