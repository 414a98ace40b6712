package delta

import (
	"math"
	"slices"
)

// sortByID sorts keys that have an id in their upper halves, in linear time. It
// returns them and the spare slice, which may have changed places.
func sortByID(keys, spare []uint64) (sorted, stillSpare []uint64) {
	if len(keys) < 64 { // too few to pay for the counters
		slices.Sort(keys)
		return keys, spare
	}
	least, most := uint64(math.MaxUint64), uint64(0)
	for _, key := range keys {
		least, most = min(least, key>>32), max(most, key>>32)
	}
	spare = slices.Grow(spare[:0], len(keys))[:len(keys)]
	for shift := 0; (most-least)>>shift != 0; shift += 8 {
		digit := func(key uint64) uint8 { return uint8((key>>32 - least) >> (shift & 31)) }
		var places [256]uint32
		for _, key := range keys {
			places[digit(key)]++
		}
		var sum uint32
		for d, n := range &places {
			places[d], sum = sum, sum+n
		}
		for _, key := range keys {
			place := &places[digit(key)]
			spare[*place] = key
			*place++
		}
		keys, spare = spare, keys
	}
	return keys, spare
}
