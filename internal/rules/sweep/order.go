package sweep

import "slices"

// digitBits is the width of a radix sort's digit. Two digits make a key.
const digitBits = 11

// zOrder returns the place of a box's corner along a Z-shaped curve, on which
// near corners mostly have near places.
func zOrder(b box) uint64 {
	const drop, mask = 15 - digitBits, 1<<digitBits - 1
	v := uint64(b>>drop&mask | b>>(16+drop)&mask<<32)
	v = (v | v<<8) & 0x00FF00FF_00FF00FF
	v = (v | v<<4) & 0x0F0F0F0F_0F0F0F0F
	v = (v | v<<2) & 0x33333333_33333333
	v = (v | v<<1) & 0x55555555_55555555
	return uint64(uint32(v | v>>31))
}

// radixSort sorts items by the key in their upper halves, in linear time.
// spare is as long as items.
func radixSort(items, spare []uint64) {
	const mask = 1<<digitBits - 1
	if len(items) < 1<<digitBits/8 { // too few to pay for the counters
		slices.Sort(items)
		return
	}
	var low, high [1 << digitBits]uint32
	for _, item := range items {
		low[item>>32&mask]++
		high[item>>(32+digitBits)&mask]++
	}
	var lowSum, highSum uint32
	for d := range low {
		low[d], lowSum = lowSum, lowSum+low[d]
		high[d], highSum = highSum, highSum+high[d]
	}
	for _, item := range items {
		at := &low[item>>32&mask]
		spare[*at] = item
		*at++
	}
	for _, item := range spare {
		at := &high[item>>(32+digitBits)&mask]
		items[*at] = item
		*at++
	}
}
