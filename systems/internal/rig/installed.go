package rig

import "fmt"

// Installed is a resource that finds what a declaration D is in one world.
type Installed[D, T any] map[*D]*T

// Add notes a declaration's installation.
func (m *Installed[D, T]) Add(declared *D, in *T) {
	if *m == nil {
		*m = Installed[D, T]{}
	}
	(*m)[declared] = in
}

// Get panics, with the name, if the declaration was not installed.
func (m *Installed[D, T]) Get(declared *D, name string) *T {
	in := (*m)[declared]
	if in == nil {
		panic(fmt.Errorf("%q is not in this game: add it to the Needs of the plugin that uses it", name))
	}
	return in
}
