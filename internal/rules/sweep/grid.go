package sweep

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// MeetsGrid returns the first meeting of f with a solid tile, if there is one. The entity is the grid's.
func (f *Figure) MeetsGrid(e ecs.Entity, g *wire.PlacedGrid) (first Find) {
	moved := *f // as the grid sees it
	moved.Pos, moved.Step = f.Pos.Sub(g.Pos), f.Step.Sub(g.Step)
	moved.visitTiles(g.Grid, func(tile Figure) bool {
		if find := moved.Meets(e, &tile); find.Found() && (!first.Found() || find.Before(first)) {
			first = find
		}
		return true
	})
	return first
}

// MeetingGrids appends to dst the missiles that meet a solid tile.
func (v *Volley) MeetingGrids(dst []ecs.Entity, grids wire.Terrain) []ecs.Entity {
	for _, g := range grids {
		for i := range v.columns {
			c := &v.columns[i]
			for row, e := range c.Entities {
				var f Figure
				c.At(row).Into(&f)
				f.Pos, f.Step = f.Pos.Sub(g.Pos), f.Step.Sub(g.Step)
				f.visitTiles(g.Grid, func(tile Figure) bool {
					touches := f.Touches(&tile)
					if touches {
						dst = append(dst, e)
					}
					return !touches
				})
			}
		}
	}
	return dst
}

// visitTiles yields the solid tiles that f may have met in its step, until yield returns false.
func (f *Figure) visitTiles(g *wire.Grid, yield func(tile Figure) bool) {
	a := swept(&f.Body).grown(1)
	left, right := tiles(a.min.X, a.max.X, g.Tile.X, g.Columns)
	top, bottom := tiles(a.min.Y, a.max.Y, g.Tile.Y, g.Rows)
	for row := top; row < bottom; row++ {
		y, first, end := g.Tile.Y*fixed.Length(row), left, right
		if right-left > 4 && f.Step.Y != 0 { // a long diagonal misses most of its own bounds
			from, to := f.between(y, y+g.Tile.Y)
			first, end = tiles(max(from, a.min.X), min(to, a.max.X), g.Tile.X, g.Columns)
		}
		for column := first; column < end; column++ {
			if g.At(column, row) {
				tile := Figure{Body: components.Body{Pos: fixed.Vec{X: g.Tile.X * fixed.Length(column), Y: y}, Size: g.Tile}}
				if !yield(tile) {
					return
				}
			}
		}
	}
}

// between returns a stretch of x that holds all that f covered between two heights.
// It is generous by a pixel, so the rounding of its floats decides nothing.
func (f *Figure) between(top, bottom fixed.Length) (from, to fixed.Length) {
	back := func(y fixed.Length) fixed.Length {
		return fixed.Length(min(max(float64(f.Pos.Y-y)/float64(f.Step.Y), 0), 1) * float64(f.Step.X))
	}
	a, b := f.Pos.X-back(top-f.Size.Y), f.Pos.X-back(bottom)
	return min(a, b) - fixed.Pixel, max(a, b) + f.Size.X + fixed.Pixel
}

// tiles returns the first of n tiles in a line that a stretch overlaps, and the one after the last.
func tiles(from, to, tile fixed.Length, n int) (first, end int) {
	all := tile * fixed.Length(n)
	return int(min(max(from, 0), all) / tile), int((min(max(to, 0), all) + tile - 1) / tile)
}
