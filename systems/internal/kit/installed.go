// Package kit is what the kits on top of package systems have in common.
package kit

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
)

type installed[T any] map[ecs.Plugin]*T

// Keep notes what a declaration has become in one world. Its Install calls it.
func Keep[T any](w *ecs.World, declared ecs.Plugin, in *T) {
	all := ecs.Resource[installed[T]](w)
	if *all == nil {
		*all = installed[T]{}
	}
	(*all)[declared] = in
}

// Find returns what Keep noted, and panics if the game lacks the declaration.
func Find[T any](w *ecs.World, declared ecs.Plugin) *T {
	in := (*ecs.Resource[installed[T]](w))[declared]
	if in == nil {
		panic(fmt.Errorf("%q is not in the game: add it to the Needs of the plugin that uses it, or to the game's Plugins", declared.Info().Name))
	}
	return in
}
