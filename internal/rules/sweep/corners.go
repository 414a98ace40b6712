package sweep

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A cornerSet holds a volley's corners. Its bitmap has them to 14 px, which
// turns most targets away. Its spots have most of them to a pixel, which
// turns away those that only pass close by.
type cornerSet struct {
	bitmap
	// spots has the last corner of each word: its x within the word, then its y within the row.
	spots []uint16
}

const (
	spotBits  = 4
	spotShift = bitmapShift - spotBits
	spotMask  = 1<<spotBits - 1
	// shared is in a spot whose bit has another corner too.
	shared = 1 << 15
)

func (s *cornerSet) reset(points int) {
	s.bitmap = s.bitmap.reset(points)
	s.spots = resize(s.spots, len(s.words))
}

// add adds the corners of some bodies, and puts the number of each one's bit in numbers.
//
//go:noinline
func (s *cornerSet) add(bodies []components.Body, numbers []uint32) {
	words, stride := s.words, s.stride
	spots, numbers := s.spots[:len(words)], numbers[:len(bodies)]
	for i := range bodies {
		x, y := int(bodies[i].Pos.X>>spotShift), int(bodies[i].Pos.Y>>spotShift)
		index, place := (x>>(spotBits+6)*stride+y>>spotBits)&(len(words)-1), x>>spotBits&63
		word, spot := words[index], uint16(x<<spotBits|y&spotMask)&(1<<(6+2*spotBits)-1)
		if word&(1<<place) != 0 {
			spot |= shared
		}
		words[index], spots[index], numbers[i] = word|1<<place, spot, uint32(index<<6|place)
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
		words, mask, first := s.words, between(left, right, column), column*s.stride
		for row := top; row <= bottom; row++ {
			index := (first + row) & (len(words) - 1)
			if marked := words[index] & mask; marked != 0 && a.mayHold(marked, s.spots[index], column, row) {
				return true
			}
		}
	}
	return false
}

// mayHold reports false only if the one marked bit of a word is its spot's, and that is outside the area.
func (a *area) mayHold(marked uint64, spot uint16, column, row int) bool {
	if marked != 1<<(spot>>(2*spotBits)) { // which is 0 if it is shared
		return true
	}
	x, y := fixed.Length(column<<(6+spotBits)|int(spot>>spotBits)), fixed.Length(row<<spotBits|int(spot&spotMask))
	return (x-a.min.X>>spotShift)|(a.max.X>>spotShift-x)|(y-a.min.Y>>spotShift)|(a.max.Y>>spotShift-y) >= 0
}
