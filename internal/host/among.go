package host

import (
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
