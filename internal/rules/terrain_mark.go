package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/suggest"
)

// A Mark stands for the objects of one name in a map's file.
type Mark struct {
	Map  ecs.Plugin
	Name string
}

// A MapObject is a place or a line, measured from its map's top-left corner.
type MapObject struct {
	Area fixed.Rect
	// Points are its line or its outline, and Along how far along that each is. A point has one.
	Points []fixed.Vec
	Along  []fixed.Length
}

// FindMark returns the mark's objects, and where their map's corner is: that of the
// copy that came last or, with none on the field, where one would start.
func FindMark(w *ecs.World, m Mark) (objects []MapObject, corner fixed.Vec) {
	on := MapOf(w, m.Map)
	corner, _, shown := on.Newest()
	if !shown {
		corner = on.Start
	}
	return on.Objects[m.Name], corner
}

// ObjectsOf is FindMark without the corner. It may be called while plugins are installed.
func ObjectsOf(w *ecs.World, m Mark) []MapObject { return MapOf(w, m.Map).Objects[m.Name] }

// CheckMark panics unless the map has an object of the mark's name, which is a line if one is wanted.
func CheckMark(w *ecs.World, m Mark, line bool) {
	if objects := ObjectsOf(w, m); objects != nil {
		if line && len(objects[0].Points) < 2 {
			panic(fmt.Errorf("in %q, the object %q is a point, and a path needs a polyline or a shape", m.Map.Info().Name, m.Name))
		}
		return
	}
	err := fmt.Errorf("%q has no object named %q", m.Map.Info().Name, m.Name)
	if near, ok := suggest.Nearest(m.Name, slices.Sorted(maps.Keys(MapOf(w, m.Map).Objects))); ok {
		err = fmt.Errorf("%w: did you mean %.80q?", err, near)
	}
	panic(err)
}
