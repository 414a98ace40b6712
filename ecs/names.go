package ecs

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
	"github.com/sortie-engine/sortie/ecs/internal/saved"
)

// AddNames declares a list of names, such as the kinds, that fields of
// components and states hold indexes into. A tag ties a field to it:
//
//	Kind uint16 `names:"kinds"`
//	Next int    `names:"kinds,from1"` // 1 + the index, or 0 for none
//	Last uint16 `names:"kinds,zero"`  // becomes 0 if its name is gone
//
// Such a field follows its name when a save is loaded into a program with
// another list. If the name is gone, its entity is removed, and a State
// refuses the save. The field counts in Digest, by its name, and not in Hash.
//
// names is called once, some time after every plugin has been installed.
func (w *World) AddNames(list string, names func() []string) {
	w.mustBeInSetUp("AddNames")
	if err := CheckName(list); err != nil {
		panic(fmt.Errorf("a list of names: %w", err))
	}
	if w.hasList(list) {
		panic(fmt.Errorf("two lists of names are called %q: rename one", list))
	}
	w.lists = append(w.lists, nameList{name: list, get: names})
}

type nameList struct {
	name   string
	get    func() []string // nil once it has been called
	names  []string        // each unique
	hashes []uint64
}

func (w *World) hasList(name string) bool {
	return slices.ContainsFunc(w.lists, func(l nameList) bool { return l.name == name })
}

// list returns a list with its names, or an empty one.
func (w *World) list(name string) nameList {
	for i := range w.lists {
		l := &w.lists[i]
		if l.name != name {
			continue
		}
		if l.get != nil {
			taken := map[string]bool{}
			for _, name := range l.get() {
				name = unique(name, func(name string) bool { return taken[name] })
				taken[name] = true
				l.names, l.hashes = append(l.names, name), append(l.hashes, plain.HashName(name))
			}
			l.get = nil
		}
		return *l
	}
	return nameList{}
}

// unique returns name, with a number after it if it is taken.
func unique(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s#%d", name, n)
	}
	return free
}

// checkLists returns an error if a field is tied to a list that nobody declared.
func (w *World) checkLists() (err error) {
	check := func(s *plain.Schema) {
		for i := range s.Indexes {
			if f := &s.Indexes[i]; !w.hasList(f.List) {
				err = fmt.Errorf("%s%s indexes the list %q, and no plugin has called AddNames for that", s.Name, f.Path, f.List)
			}
		}
	}
	for i := range w.columns {
		check(w.columns[i].schema)
	}
	for i := range w.states {
		check(w.states[i].schema)
	}
	return err
}

func (w *World) saveLists(out *saved.Writer) {
	out.Count(len(w.lists))
	for _, l := range w.lists {
		names := w.list(l.name).names
		out.String(l.name)
		out.Count(len(names))
		out.String(names...)
	}
}

// A renaming leads from a saved list to today's.
type renaming struct {
	names []string
	index []int // of each name today, or -1
}

// loadLists notes the lists that have changed.
func (l *loader) loadLists() {
	l.lists = map[string]renaming{}
	for n := l.Count(maxSaved); n > 0 && l.Err == nil; n-- {
		name := l.String()
		r, today := renaming{names: make([]string, l.Count(maxSaved))}, l.world.list(name).names
		for i := range r.names {
			r.names[i] = l.String()
		}
		if i := slices.IndexFunc(l.world.notes, func(n Note) bool { return n.Name == name && n.Names != nil }); i >= 0 {
			l.world.notes[i].Names(r.names)
			continue
		}
		if slices.Equal(r.names, today) {
			continue
		}
		for _, name := range r.names {
			r.index = append(r.index, slices.Index(today, name))
		}
		l.lists[name] = r
	}
}

// A lostName is a name that a row refers to, and that is gone.
type lostName struct {
	row   int
	name  string
	owner *plain.Schema
	field *plain.Field
}

func (n lostName) String() string {
	return fmt.Sprintf("%s%s is %q, which is no longer among the %s", n.owner.Name, n.field.Path, n.name, n.field.List)
}

// rename turns a field's saved indexes into today's. A value that was no index,
// such as -1, stays as it is.
func (l *loader) rename(f *plain.Field, s *plain.Schema, first unsafe.Pointer, rows int) (lost []lostName) {
	r, changed := l.lists[f.List]
	if !changed {
		return nil
	}
	reported := ""
	for _, offset := range f.Offsets {
		for row := range rows {
			p := unsafe.Add(first, uintptr(row)*s.Size+offset)
			old := uint64(f.Read(p) - f.From)
			if old >= uint64(len(r.index)) {
				continue
			}
			index, name := int64(r.index[old]), lostName{row, r.names[old], s, f}
			switch {
			case index+f.From > f.Max:
				l.Fail(fmt.Errorf("%s%s is too small for the index of %q", s.Name, f.Path, name.name))
			case index >= 0:
				f.Write(p, index+f.From)
			case !f.Zero:
				f.Write(p, 0)
				lost = append(lost, name)
			default:
				f.Write(p, 0)
				if reported != name.name {
					reported = name.name
					l.change("%v, and became 0", name)
				}
			}
		}
	}
	return lost
}
