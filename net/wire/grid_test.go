package wire_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// pillar is three by three tiles of 100 px, of which the middle one is solid.
var pillar = &wire.Grid{Columns: 3, Rows: 3, Tile: fixed.Pixels(100, 100), Solid: []byte{1 << 4, 0}}

func TestABoxSlidesAlongSolidTiles(t *testing.T) {
	px := fixed.Pixels
	for name, c := range map[string]struct{ pos, step, scroll, want fixed.Vec }{
		"in the open":           {px(0, 0), px(30, 40), px(0, 0), px(30, 40)},
		"along a face":          {px(70, 120), px(30, 40), px(0, 0), px(80, 160)},
		"from the right":        {px(205, 120), px(-30, 0), px(0, 0), px(200, 120)},
		"from below":            {px(120, 205), px(5, -30), px(0, 0), px(125, 200)},
		"grazing the top":       {px(70, 80), px(200, 0), px(0, 0), px(270, 80)},
		"from far, and so fast": {px(-5000, 120), px(10_000, 0), px(0, 0), px(80, 120)},
		"out from inside":       {px(120, 120), px(100, 0), px(0, 0), px(220, 120)},
		"pushed by a scroll":    {px(78, 120), px(0, 0), px(-5, 0), px(75, 120)},
		"not dragged by one":    {px(120, 80), px(0, 10), px(-5, 0), px(120, 80)},
	} {
		terrain := wire.Terrain{{Grid: pillar, Pos: c.scroll, Step: c.scroll}}
		if got := terrain.Slide(c.pos, px(20, 20), c.step); got != c.want {
			t.Errorf("%s: it ends at %v, want %v", name, got, c.want)
		}
	}
}

func TestABoxNeverSlidesIntoATile(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	vec := func(pixels int64) fixed.Vec {
		n := pixels * int64(fixed.Pixel)
		return fixed.Vec{X: fixed.Length(rng.Int64N(2*n) - n), Y: fixed.Length(rng.Int64N(2*n) - n)}
	}
	grid := wire.PlacedGrid{Grid: &wire.Grid{Columns: 16, Rows: 16, Tile: fixed.Pixels(40, 30), Solid: make([]byte, 32)}}
	for i := range grid.Solid {
		grid.Solid[i] = byte(rng.Uint32() & rng.Uint32() & rng.Uint32())
	}
	size := fixed.Pixels(50, 20)
	for range 20_000 {
		grid.Pos = fixed.Pixels(-320, -240)
		pos := vec(400)
		if (wire.Terrain{grid}).Blocks(pos, size) {
			continue
		}
		grid.Step = vec(10)
		grid.Pos = grid.Pos.Add(grid.Step)
		if terrain := (wire.Terrain{grid}); terrain.Blocks(terrain.Slide(pos, size, vec(90)), size) {
			t.Fatalf("a box from %v ends in a tile", pos)
		}
	}
}
