package tiled

import (
	"fmt"
	"image"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/net/wire"
)

// Grid returns the map with those tiles solid that are painted in the layers of
// a name, or in the layers of a group of that name, whether they are hidden or
// not. With no name none is solid. The error goes on a sentence about the map.
func (m *Map) Grid(name string) (wire.Grid, error) {
	g := wire.Grid{Columns: m.Columns, Rows: m.Rows, Tile: fixed.Pixels(m.TileWidth, m.TileHeight), Solid: make([]byte, (m.Columns*m.Rows+7)/8)}
	if name == "" {
		return g, nil
	}
	named := func(other string) bool { return assetfs.SameName(name, other) }
	found, known := false, []string{}
	for _, l := range m.tileLayers {
		known = append(known, l.names[len(l.names)-1])
		if !slices.ContainsFunc(l.names, named) {
			continue
		}
		if l.offset.X%g.Tile.X != 0 || l.offset.Y%g.Tile.Y != 0 {
			return g, fmt.Errorf("has its solid layer %q moved by a part of a tile: set its offset to 0", name)
		}
		found = true
		for at := range l.painted {
			if i, ok := m.index(at.Add(image.Pt(int(l.offset.X/g.Tile.X), int(l.offset.Y/g.Tile.Y)))); ok {
				g.Solid[i/8] |= 1 << (i % 8)
			}
		}
	}
	switch {
	case found:
		return g, nil
	case slices.ContainsFunc(m.objectLayers, named):
		return g, fmt.Errorf("has objects in its layer %q, and only tiles can be solid: paint them in a tile layer, which may be hidden", name)
	}
	return g, fmt.Errorf("has no tile layer %q, only %.80q", name, known[:min(len(known), 20)])
}
