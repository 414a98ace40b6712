package ecs

import "fmt"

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
	for _, other := range w.lists {
		if other.name == list {
			panic(fmt.Errorf("two lists of names are called %q: rename one", list))
		}
	}
	w.lists = append(w.lists, nameList{name: list, get: names})
}

type nameList struct {
	name string
	get  func() []string
}
