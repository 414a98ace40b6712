package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A bitmap covers the plane, with bits about 14 px wide. It repeats, so
// it needs no bounds, and may say that a place is marked when only another is.
type bitmap struct {
	words  []uint64 // columns 64 bits wide, each from top to bottom; a power of two
	stride int      // from one column to the next
}

const bitmapShift = 23

// reset clears the bitmap, and sizes it for some points.
func (s bitmap) reset(points int) bitmap {
	order := min(max(bits.Len(uint(2*points)), 7), 16)
	words := resize(s.words, 1<<order)
	clear(words)
	return bitmap{words, 6<<(order/2) | 1} // which fits a wide field with little overlap
}

// set marks a point, and returns the number of its bit.
func (s bitmap) set(p fixed.Vec) uint32 {
	x, y := int(p.X>>bitmapShift), int(p.Y>>bitmapShift)
	word := (x>>6*s.stride + y) & (len(s.words) - 1)
	s.words[word] |= 1 << (x & 63)
	return uint32(word<<6 | x&63)
}

// next returns the index of the first of some bits that is marked, or their number.
//
//go:noinline
func (s bitmap) next(bits []uint32) int {
	for i, bit := range bits {
		if s.words[bit/64]&(1<<(bit%64)) != 0 {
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

// touches reports whether some of an area may be marked. Of a large one it always does.
func (s bitmap) touches(a area) bool {
	left, top, right, bottom := bitmapBits(a)
	width, height := right-left, bottom-top
	if uint(width|height) >= 64 || len(s.words) == 0 {
		return true
	}
	mask, at := uint64(2)<<(width&63)-1, left>>6*s.stride+top
	if s.rows(at, at+height)>>(left&63)&mask != 0 {
		return true
	}
	return left&63+width >= 64 && s.rows(at+s.stride, at+s.stride+height)<<(-left&63)&mask != 0
}

// touching returns a bit for each of up to 64 areas, around which touches holds.
func (s bitmap) touching(areas []area, reach area) uint64 {
	found, unusual := s.touchingUsual(areas, reach)
	for ; unusual != 0; unusual &= unusual - 1 {
		if i := bits.TrailingZeros64(unusual); s.touches(areas[i].around(reach)) {
			found |= 1 << i
		}
	}
	return found
}

// touchingUsual decides, with no loop over rows to mispredict, those areas that
// lie in one column and are 4 to 8 rows high, as an enemy mostly is. It lists the rest.
//
//go:noinline
func (s bitmap) touchingUsual(areas []area, reach area) (found, unusual uint64) {
	for i := len(areas) - 1; i >= 0; i-- {
		left, top, right, bottom := bitmapBits(areas[i].around(reach))
		width, more := right-left, bottom-top-3
		first := (left>>6*s.stride + top) & (len(s.words) - 1)
		found, unusual = found<<1, unusual<<1
		if uint(more) > 4 || uint(width|(left&63+width)) >= 64 || first+8 > len(s.words) {
			unusual++
			continue
		}
		w := (*[8]uint64)(s.words[first:])
		rows := w[0] | w[1] | w[2] | w[3] | w[more] | w[more+1] | w[more+2] | w[more+3]
		marked := rows >> (left & 63) << (^width & 63)
		found |= (marked | -marked) >> 63
	}
	return found, unusual
}

// rows returns the union of some words, of which there is one at least.
func (s bitmap) rows(first, last int) (union uint64) {
	for ; first <= last; first++ {
		union |= s.words[first&(len(s.words)-1)]
	}
	return union
}
