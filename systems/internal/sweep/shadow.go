package sweep

import "math/bits"

// A shadow is a coarse bitmap of where the targets are. Most missiles are near
// nothing, and it tells them so without a walk down the tree.
type shadow struct {
	words []uint64 // columns 64 bits wide, each from top to bottom
	rows  int
	shift uint // from a frame's cells to bits
}

// bitsPerTarget bounds a shadow's size, and so the time to clear it.
const bitsPerTarget = 128

// cast draws the boxes, all of which lie within whole. A bit is at least a
// quarter of a mean box wide, so that drawing one takes a few words.
func (s *shadow) cast(boxes []box, whole box) {
	s.shift = 0
	sides := 0
	for _, b := range boxes {
		left, top, right, bottom := s.bits(b)
		sides += max(right-left, bottom-top, 0)
	}
	_, _, width, height := s.bits(whole)
	s.shift = uint(bits.Len(uint(sides / len(boxes) / 4)))
	for (width>>s.shift+1)*(height>>s.shift+1) > bitsPerTarget*len(boxes) {
		s.shift++
	}
	s.rows = height>>s.shift + 1
	s.words = resize(s.words, (width>>s.shift/64+1)*s.rows)
	clear(s.words)
	for _, b := range boxes {
		left, top, right, bottom := s.bits(b)
		for column := left / 64; column <= right/64; column++ {
			mask := between(left, right, column)
			for i := column*s.rows + top; i <= column*s.rows+bottom; i++ {
				s.words[i] |= mask
			}
		}
	}
}

// touches reports whether b, which lies within the whole, may overlap a target.
func (s *shadow) touches(b box) bool {
	left, top, right, bottom := s.bits(b)
	if column := left / 64; column == right/64 && bottom-top <= 1 { // as for most missiles, with no loop to mispredict
		return (s.words[column*s.rows+top]|s.words[column*s.rows+bottom])&between(left, right, column) != 0
	}
	var found uint64
	for column := left / 64; column <= right/64; column++ {
		mask := between(left, right, column)
		for i := column*s.rows + top; i <= column*s.rows+bottom; i++ {
			found |= s.words[i] & mask
		}
	}
	return found != 0
}

// bits returns the first and last bits that b covers.
func (s *shadow) bits(b box) (left, top, right, bottom int) {
	shift, far := s.shift&15, ends-b
	return int(uint16(b) >> shift), int(uint16(b>>16) >> shift), int(uint16(far>>32) >> shift), int(uint16(far>>48) >> shift)
}

// between returns the bits from left to right that fall in a column.
func between(left, right, column int) uint64 {
	const all = ^uint64(0)
	return all << (max(left-column*64, 0) & 63) & (all >> (max(column*64+63-right, 0) & 63))
}
