package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// An area is the half-open rectangle that a body swept in its last step.
type area struct{ min, max fixed.Vec }

func swept(b *components.Body) area {
	return area{
		fixed.Vec{X: b.Pos.X - max(b.Step.X, 0), Y: b.Pos.Y - max(b.Step.Y, 0)},
		fixed.Vec{X: b.Pos.X - min(b.Step.X, 0) + b.Size.X, Y: b.Pos.Y - min(b.Step.Y, 0) + b.Size.Y},
	}
}

// A box is an area rounded outwards to a frame's cells, as four 15-bit lanes:
// left, top, and right and bottom counted from the far side. So one subtraction
// tests an overlap, and the union of boxes is the least of each lane.
type box uint64

const (
	lastCell     = 1<<15 - 2
	guards   box = 0x8000_8000_8000_8000 // the spare top bit of each lane
	ends     box = lastCell * 0x0001_0001_0001_0001
	nothing      = ^guards // past lastCell, so that it overlaps nothing
)

// A probe is a box made ready to be tested against others.
type probe uint64

func (b box) probe() probe { return probe(box(bits.RotateLeft64(uint64(ends-b), 32)) | guards) }

// overlaps returns 1 or 0, without a branch to mispredict.
func (p probe) overlaps(b box) uint {
	if (box(p)-b)&guards == guards {
		return 1
	}
	return 0
}

func (b box) union(o box) box {
	larger := ((b | guards) - o) & guards
	lanes := larger - larger>>15
	return o&lanes | b&^lanes
}

// A frame lays square cells over the area that holds all the targets. Their
// side is a power of two in pixels, so boxes that touch along a whole pixel, as
// formations do, are not rounded into each other.
type frame struct {
	area
	shift uint
	last  fixed.Vec // the greatest offset from min that is within the area
}

const finestCell = uint64(fixed.Pixel / 64)

func newFrame(a area) frame {
	a.min.X -= (a.min.X%fixed.Pixel + fixed.Pixel) % fixed.Pixel
	a.min.Y -= (a.min.Y%fixed.Pixel + fixed.Pixel) % fixed.Pixel
	side := uint64(max(a.max.X-a.min.X, a.max.Y-a.min.Y))
	return frame{a, uint(bits.Len64(side / finestCell / lastCell)), a.max.Sub(a.min).Sub(fixed.Vec{X: 1, Y: 1})}
}

func (f *frame) misses(a area) bool {
	return (a.max.X-f.min.X-1)|(f.max.X-a.min.X-1)|(a.max.Y-f.min.Y-1)|(f.max.Y-a.min.Y-1) < 0
}

func (f *frame) cell(offset, last fixed.Length) box {
	return box(uint64(max(min(offset, last), 0)) / finestCell >> (f.shift & 63))
}

// box returns the part of a that is within the frame.
func (f *frame) box(a area) box {
	return f.cell(a.min.X-f.min.X, f.last.X) | f.cell(a.min.Y-f.min.Y, f.last.Y)<<16 |
		(lastCell-f.cell(a.max.X-1-f.min.X, f.last.X))<<32 | (lastCell-f.cell(a.max.Y-1-f.min.Y, f.last.Y))<<48
}
