package wire

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
)

// A Map is solid terrain. It is the Readout of a kind whose Looks draw its solid
// tiles, and it is on the field while a view has a Reading of it. That reading's
// Number plus its Max for each tick, in 32 bits, is the game time for which it has moved.
type Map struct {
	Grid Grid
	// Start is its top-left corner before it has moved.
	Start    fixed.Vec
	Velocity fixed.Velocity
	// Drawing, unless empty, names the asset that has its layers of tiles, which
	// are drawn in place of its Looks.
	Drawing string
}

// Place returns where the map is, at the end of a tick that took the game time delta.
func (m *Map) Place(age, delta fixed.Duration) PlacedGrid {
	return PlacedGrid{&m.Grid, m.Start.Add(m.Velocity.Over(age)), m.Velocity.Over(delta)}
}

// Terrain returns the solid terrain at a tick, which may be later than the readings.
func (rs Readings) Terrain(tick uint32) (t Terrain) {
	age := func(r Reading) fixed.Duration { return fixed.Duration(int32(r.Number) + int32(r.Max)*int32(tick)) }
	maps := slices.DeleteFunc(slices.Clone(rs), func(r Reading) bool { return r.Readout == nil || !r.Readout.Map.sound() })
	slices.SortFunc(maps, func(a, b Reading) int { return cmp.Or(cmp.Compare(age(b), age(a)), cmp.Compare(a.Name, b.Name)) })
	for _, r := range maps {
		t = append(t, r.Readout.Map.Place(age(r), fixed.Duration(r.Max)))
	}
	return t
}

// sound reports whether a map that has come from a server can be searched safely.
func (m *Map) sound() bool {
	if m == nil {
		return false
	}
	g := &m.Grid
	return min(g.Columns, g.Rows) > 0 && max(g.Columns, g.Rows) <= limit.MapSide && len(g.Solid)*8 >= g.Columns*g.Rows &&
		min(g.Tile.X, g.Tile.Y) > 0 && max(g.Tile.X, g.Tile.Y) <= limit.TileSide*fixed.Pixel
}
