package tiled

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/assetfs"
)

// Solid calls set for each tile that is painted in the layers of a name, or in
// those of a group of that name, whether they are hidden or not. With no name it
// takes those named "solid", if there are any. The error goes on a sentence about the map.
func (m *Map) Solid(name string, set func(column, row int)) error {
	optional, tile := name == "", fixed.Pixels(m.TileWidth, m.TileHeight)
	name = cmp.Or(name, "solid")
	named := func(other string) bool { return assetfs.SameName(name, other) }
	found, known := false, []string{}
	for _, l := range m.tileLayers {
		known = append(known, l.names[len(l.names)-1])
		if !slices.ContainsFunc(l.names, named) {
			continue
		}
		if l.offset.X%tile.X != 0 || l.offset.Y%tile.Y != 0 {
			return fmt.Errorf("has its solid layer %q moved by a part of a tile: set its offset to 0", name)
		}
		found = true
		for at := range l.painted {
			if i, ok := m.index(at.Add(image.Pt(int(l.offset.X/tile.X), int(l.offset.Y/tile.Y)))); ok {
				set(i%m.Columns, i/m.Columns)
			}
		}
	}
	switch {
	case found:
		return nil
	case slices.ContainsFunc(m.objectLayers, named):
		return fmt.Errorf("has objects in its layer %q, and only tiles can be solid: paint them in a tile layer, which may be hidden", name)
	case optional:
		return nil
	}
	return fmt.Errorf("has no tile layer %q, only %.80q", name, known[:min(len(known), 20)])
}
