package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A cornerSet holds a volley's corners. Its bitmap has them to 14 px, which
// turns most targets away. Its spots have most of them to half a pixel, which
// turns away those that only pass close by.
type cornerSet struct {
	bitmap
	// A spot is the number of a bit, then the x and y of the corner within it.
	// Bits share spots, and spots are never cleared, so one that names another bit says nothing.
	spots []uint32
}

const (
	spotBits  = 5
	spotShift = bitmapShift - spotBits
	spotMask  = 1<<spotBits - 1
)

func (s *cornerSet) reset(points int) {
	s.bitmap = s.bitmap.reset(points)
	s.spots = resize(s.spots, len(s.words))
}

func (s *cornerSet) spot(bit uint32) *uint32 {
	return &s.spots[int(bit*0x9e3779b1>>16)&(len(s.spots)-1)]
}

// add adds the corners of some bodies, and puts the number of each one's bit in numbers.
//
//go:noinline
func (s *cornerSet) add(bodies []components.Body, numbers []uint32) {
	words, stride := s.words, s.stride
	numbers = numbers[:len(bodies)]
	for i := range bodies {
		x, y := int(bodies[i].Pos.X>>spotShift), int(bodies[i].Pos.Y>>spotShift)
		index, place := (x>>(spotBits+6)*stride+y>>spotBits)&(len(words)-1), x>>spotBits&63
		word, bit := words[index], uint32(index<<6|place)
		words[index], numbers[i] = word|1<<place, bit
		taken := uint32(word>>place) << 31 // a second corner in the bit makes its spot name another
		*s.spot(bit) = (bit<<spotBits|uint32(x&spotMask))<<spotBits | uint32(y&spotMask) ^ taken
	}
}

// within reports whether a corner may be in an area, its far edges included. If
// it holds of an area it holds of any around that, and it always holds of a large one.
func (s *cornerSet) within(a area) bool {
	left, top, right, bottom := bitmapBits(a)
	if uint((right-left)|(bottom-top)) >= 64 || len(s.words) == 0 {
		return true
	}
	for column := left >> 6; column <= right>>6; column++ {
		mask := between(left, right, column)
		for y := top; y <= bottom; y++ {
			index := (column*s.stride + y) & (len(s.words) - 1)
			for marked := s.words[index] & mask; marked != 0; marked &= marked - 1 {
				place := bits.TrailingZeros64(marked)
				bit := uint32(index<<6 | place)
				spot := *s.spot(bit)
				at := fixed.Vec{
					X: fixed.Length((column<<6+place)<<spotBits | int(spot>>spotBits&spotMask)),
					Y: fixed.Length(y<<spotBits | int(spot&spotMask)),
				}
				outside := (at.X - a.min.X>>spotShift) | (a.max.X>>spotShift - at.X) | (at.Y - a.min.Y>>spotShift) | (a.max.Y>>spotShift - at.Y)
				if outside >= 0 || spot>>(2*spotBits) != bit {
					return true
				}
			}
		}
	}
	return false
}
