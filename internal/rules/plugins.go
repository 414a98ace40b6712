package rules

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
)

// Among returns the plugins of one type among some plugins and all that they need.
// It passes over one that is nil, which ecs.New reports.
func Among[T ecs.Plugin](plugins []ecs.Plugin) (found []T) {
	seen := map[string]bool{}
	for queue := slices.Clone(plugins); len(queue) > 0; queue = queue[1:] {
		if v := reflect.ValueOf(queue[0]); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
			continue
		}
		if info := queue[0].Info(); !seen[info.Name] {
			seen[info.Name] = true
			queue = append(queue, info.Needs...)
			if p, ok := queue[0].(T); ok {
				found = append(found, p)
			}
		}
	}
	return found
}

// Keep notes what a declaration has become in one world. Its Install calls it.
func Keep[T any](w *ecs.World, declared ecs.Plugin, in *T) { Of(w).installed[declared] = in }

// Find returns what Keep noted, and panics if the game lacks the declaration.
func Find[T any](w *ecs.World, declared ecs.Plugin) *T {
	in, ok := Lookup[T](w, declared)
	if !ok {
		panic(Missing(declared.Info().Name))
	}
	return in
}

// Lookup is Find for a caller whose arguments must stay on its stack. It calls no
// method of declared, which would make that escape, and reports false if it is missing.
func Lookup[T any](w *ecs.World, declared ecs.Plugin) (*T, bool) {
	in, ok := Of(w).installed[declared].(*T)
	return in, ok
}

// Missing is the error for a plugin that is used, and is not in the game.
func Missing(name string) error {
	return fmt.Errorf("%q is not in the game: add it to the Needs of the plugin that uses it, or to the game's Plugins", name)
}

// PluginName returns the name of a plugin of some sort, such as "gauge-lives". A gauge,
// a sound and an enemy can thus all be called "bomb".
func PluginName(sort, name string) string {
	if name == "" {
		return "" // which the world reports
	}
	return sort + "-" + name
}
