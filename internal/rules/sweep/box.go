package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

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
	whole area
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

func (f *frame) cell(offset, last fixed.Length) box {
	return box(uint64(max(min(offset, last), 0)) / finestCell >> (f.shift & 63))
}

// box returns the part of a that is within the frame.
func (f *frame) box(a area) box {
	return f.cell(a.min.X-f.whole.min.X, f.last.X) | f.cell(a.min.Y-f.whole.min.Y, f.last.Y)<<16 |
		(lastCell-f.cell(a.max.X-1-f.whole.min.X, f.last.X))<<32 | (lastCell-f.cell(a.max.Y-1-f.whole.min.Y, f.last.Y))<<48
}

// area returns all that b covers.
func (f *frame) area(b box) area {
	side, far := fixed.Length(finestCell<<(f.shift&63)), ends-b
	lane := func(b box) fixed.Length { return fixed.Length(uint16(b)) * side }
	return area{
		f.whole.min.Add(fixed.Vec{X: lane(b), Y: lane(b >> 16)}),
		f.whole.min.Add(fixed.Vec{X: lane(far>>32) + side, Y: lane(far>>48) + side}),
	}
}
