package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Grid says which tiles of a map are solid. All round it is open space.
type Grid struct {
	Columns, Rows int
	// Tile is the size of one tile.
	Tile fixed.Vec
	// Solid has a bit for each tile, row by row: tile i is bit i%8 of byte i/8.
	Solid []byte
}

// At reports whether a tile is solid.
func (g *Grid) At(column, row int) bool {
	if uint(column) >= uint(g.Columns) || uint(row) >= uint(g.Rows) {
		return false
	}
	i := uint(row*g.Columns + column)
	return g.Solid[i/8]>>(i%8)&1 != 0
}

// Set makes a tile solid.
func (g *Grid) Set(column, row int) {
	i := row*g.Columns + column
	g.Solid[i/8] |= 1 << (i % 8)
}

// Size returns the size of the whole grid.
func (g *Grid) Size() fixed.Vec {
	return fixed.Vec{X: g.Tile.X * fixed.Length(g.Columns), Y: g.Tile.Y * fixed.Length(g.Rows)}
}

// A PlacedGrid is a grid on the field, in one tick.
type PlacedGrid struct {
	*Grid
	// Pos is its top-left corner at the end of the tick, and Step how far it moved in the tick.
	Pos, Step fixed.Vec
}

// Terrain is all the grids on the field in one tick, the oldest first.
type Terrain []PlacedGrid

// Blocks reports whether a box overlaps a solid tile. Touching is no overlap.
func (t Terrain) Blocks(pos, size fixed.Vec) bool {
	for _, g := range t {
		left, right := span(pos.X-g.Pos.X, size.X, g.Tile.X, g.Columns)
		top, bottom := span(pos.Y-g.Pos.Y, size.Y, g.Tile.Y, g.Rows)
		if g.anySolid(left, right, top, bottom) {
			return true
		}
	}
	return false
}

// Slide returns where a box ends the tick that starts it at pos and tries to move
// by step: first along x and then along y, each as far as the first solid tile.
// A grid that moves pushes the box. Tiles that the box overlaps already do not hold it.
func (t Terrain) Slide(pos, size, step fixed.Vec) fixed.Vec {
	for _, g := range t {
		from := pos.Sub(g.Pos).Add(g.Step)
		top, bottom := span(from.Y, size.Y, g.Tile.Y, g.Rows)
		step.X = g.Step.X + advance(from.X, size.X, step.X-g.Step.X, g.Tile.X, g.Columns, func(column int) bool {
			return g.anySolid(column, column+1, top, bottom)
		})
	}
	pos.X += step.X
	for _, g := range t {
		left, right := span(pos.X-g.Pos.X, size.X, g.Tile.X, g.Columns)
		step.Y = g.Step.Y + advance(pos.Y-g.Pos.Y+g.Step.Y, size.Y, step.Y-g.Step.Y, g.Tile.Y, g.Rows, func(row int) bool {
			return g.anySolid(left, right, row, row+1)
		})
	}
	pos.Y += step.Y
	return pos
}

func (g *Grid) anySolid(left, right, top, bottom int) bool {
	for row := top; row < bottom; row++ {
		for column := left; column < right; column++ {
			if g.At(column, row) {
				return true
			}
		}
	}
	return false
}

// span returns the first of n tiles in a line that a stretch overlaps, and the one after the last.
func span(from, length, tile fixed.Length, n int) (first, end int) {
	all := tile * fixed.Length(n)
	return int(min(max(from, 0), all) / tile), int((min(max(from+length, 0), all) + tile - 1) / tile)
}

// advance returns how much of a step a stretch can take along a line of n tiles.
func advance(from, length, step, tile fixed.Length, n int, solid func(int) bool) fixed.Length {
	first, end := span(from, length, tile, n)
	newFirst, newEnd := span(from+step, length, tile, n)
	for i := end; i < newEnd; i++ {
		if solid(i) {
			return tile*fixed.Length(i) - from - length
		}
	}
	for i := first - 1; i >= newFirst; i-- {
		if solid(i) {
			return tile*fixed.Length(i+1) - from
		}
	}
	return step
}
