package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
)

// A BroadPhase tells whether anything has come near one of a few targets. In most
// ticks of an ordinary match nothing has, and that is quicker to show than an
// Index is to build.
type BroadPhase struct {
	// rows has a bit for each square where a small body's corner may be if it
	// has met a target. They repeat both ways.
	rows  [64]uint64
	areas []area
}

const (
	squareShift = 24
	// small is the side of a square, about 28 px. A small body and its hitbox
	// are less than that each way, and its step is less than half.
	small = fixed.Length(1) << squareShift
)

// Reset forgets all targets.
func (g *BroadPhase) Reset() { g.rows, g.areas = [64]uint64{}, g.areas[:0] }

// Add adds some targets, whose hitboxes may be nil.
func (g *BroadPhase) Add(bodies []components.Body, hitboxes []components.Hitbox) {
	for i := range bodies {
		a := swept(&bodies[i])
		if hitboxes != nil {
			a = a.grown(overhang(&bodies[i], &hitboxes[i]))
		}
		g.areas = append(g.areas, a)
		const ahead, behind = small*3/2 + halves, small + halves
		left, right := (a.min.X-ahead)>>squareShift, (a.max.X+behind)>>squareShift
		top, bottom := (a.min.Y-ahead)>>squareShift, (a.max.Y+behind)>>squareShift
		squares := bits.RotateLeft64(2<<min(uint64(right-left), 63)-1, int(left))
		// Most take five or six rows, and a loop of a fixed length is never mispredicted.
		g.rows[top&63] |= squares
		g.rows[(top+1)&63] |= squares
		g.rows[(top+2)&63] |= squares
		g.rows[(top+3)&63] |= squares
		g.rows[(top+4)&63] |= squares
		g.rows[(top+5)&63] |= squares
		for y := min(bottom, top+63); y > top+5; y-- {
			g.rows[y&63] |= squares
		}
	}
}

// Near reports whether any of some bodies may have met a target.
func (g *BroadPhase) Near(bodies []components.Body, hitboxes []components.Hitbox) bool {
	e := kernel.ExtentOf(bodies)
	sides := e.Size.X | e.Size.Y | (e.Forward.X|e.Forward.Y|e.Back.X|e.Back.Y)<<1 // the bits of several lengths together are no less than the greatest
	for i := range hitboxes {
		sides |= hitboxes[i].Size.X | hitboxes[i].Size.Y
	}
	for i := 0; i < len(bodies); i++ {
		if uint64(sides) < uint64(small) {
			if i = g.next(bodies, i); i == len(bodies) {
				break
			}
		}
		b := &bodies[i]
		a := swept(b)
		if hitboxes != nil {
			a = a.grown(overhang(b, &hitboxes[i]))
		}
		if g.overlaps(a) {
			return true
		}
	}
	return false
}

// next returns the first body from i on whose corner is in a marked square, or their number.
//
//go:noinline
func (g *BroadPhase) next(bodies []components.Body, i int) int {
	for ; uint(i) < uint(len(bodies)); i++ {
		if at := &bodies[i].Pos; g.rows[at.Y>>squareShift&63]&(1<<(at.X>>squareShift&63)) != 0 {
			break
		}
	}
	return i
}

func (g *BroadPhase) overlaps(a area) bool {
	var signs fixed.Length // are negative if one does
	for i := range g.areas {
		t := &g.areas[i]
		signs |= (t.min.X - a.max.X) & (a.min.X - t.max.X) & (t.min.Y - a.max.Y) & (a.min.Y - t.max.Y)
	}
	return signs < 0
}
