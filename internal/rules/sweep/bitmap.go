package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
)

// A bitmap covers the plane, with bits about 14 px wide. It repeats, so
// it needs no bounds, and may say that a place is marked when only another is.
type bitmap struct {
	words  []uint64 // columns 64 bits wide, each from top to bottom; a power of two
	stride int      // from one column to the next
}

const bitmapShift = kernel.BitShift

// reset clears the bitmap, and sizes it for some points.
func (s bitmap) reset(points int) bitmap {
	order := min(max(bits.Len(uint(2*points)), 7), 16)
	words := resize(s.words, 1<<order)
	clear(words)
	return bitmap{words, (6+order%2*2)<<(order/2) | 1} // which fits a wide field with little overlap
}

// next returns the index of the first of some bits that is marked, or their number.
//
//go:noinline
func (s bitmap) next(bits []uint32) int {
	for i, bit := range bits {
		if s.words[bit/64]>>(bit%64)&1 != 0 {
			return i
		}
	}
	return len(bits)
}

// bitmapBits returns the first and last bits that an area covers, its far edges included.
func bitmapBits(a area) (left, top, right, bottom int) {
	return int(a.min.X >> bitmapShift), int(a.min.Y >> bitmapShift), int(a.max.X >> bitmapShift), int(a.max.Y >> bitmapShift)
}

// mark marks an area, and returns how many words that took. If it takes
// all of them, everything is marked.
func (s bitmap) mark(a area) int {
	left, top, right, bottom := bitmapBits(a)
	right, bottom = max(left, right), max(top, bottom)
	cost := min(right>>6-left>>6+1, len(s.words)) * min(bottom-top+1, len(s.words))
	if cost >= len(s.words) {
		s.fill()
		return len(s.words)
	}
	for column := left >> 6; column <= right>>6; column++ {
		mask := between(left, right, column)
		for i := column*s.stride + top; i <= column*s.stride+bottom; i++ {
			s.words[i&(len(s.words)-1)] |= mask
		}
	}
	return cost
}

// between returns the bits from first to last that fall in a word.
func between(first, last, word int) uint64 {
	const all = ^uint64(0)
	return all << (max(first-word*64, 0) & 63) & (all >> (max(word*64+63-last, 0) & 63))
}

func (s bitmap) fill() {
	for i := range s.words {
		s.words[i] = ^uint64(0)
	}
}

// screen returns a bit for each of up to 64 areas around which a bit may be marked.
func (s bitmap) screen(areas []fixed.Rect, reach area) uint64 {
	grow := area{}.around(reach)
	return kernel.Bitmap{Words: s.words, Stride: s.stride}.Screen(areas, fixed.Rect{Min: grow.min, Max: grow.max})
}
