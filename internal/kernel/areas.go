package kernel

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Sweep puts in dst the area that each body covered in its last step.
func Sweep(dst []fixed.Rect, bodies []components.Body) {
	if bodies = bodies[:len(dst)]; vectors && len(dst) > 0 {
		sweepAVX2(&dst[0], &bodies[0], len(dst))
	} else {
		sweepPlainly(dst, bodies)
	}
}

func sweepPlainly(dst []fixed.Rect, bodies []components.Body) {
	for i := range dst {
		b := &bodies[i]
		dst[i].Min = fixed.Vec{X: b.Pos.X - max(b.Step.X, 0), Y: b.Pos.Y - max(b.Step.Y, 0)}
		dst[i].Max = fixed.Vec{X: b.Pos.X - min(b.Step.X, 0) + b.Size.X, Y: b.Pos.Y - min(b.Step.Y, 0) + b.Size.Y}
	}
}

// BitShift gives the side of a Bitmap's bits: about 14 px.
const BitShift = 23

// A Bitmap covers the plane, and repeats. The point at the bit (x, y) is bit x%64
// of Words[(x/64*Stride + y) % len(Words)].
type Bitmap struct {
	Words  []uint64 // a power of two, and 8 at least
	Stride int      // below 2^31
}

// Screen returns a bit for each of up to Block areas, but for those that it finds
// to have no marked bit once grow is added to their corners. It looks only at
// areas of 4 to 8 rows within one word's width, which is what most enemies cover.
func (m Bitmap) Screen(areas []fixed.Rect, grow fixed.Rect) uint64 {
	mustFit(len(areas))
	n := len(areas) &^ (lanes - 1)
	if !vectors || n == 0 {
		return m.screenPlainly(areas, grow)
	}
	return screenAVX2(&areas[0], n, &grow, m.Words, m.Stride) | m.screenPlainly(areas[n:], grow)<<n
}

func (m Bitmap) screenPlainly(areas []fixed.Rect, grow fixed.Rect) (kept uint64) {
	bit := func(l fixed.Length) uint64 { return uint64(l) >> BitShift }
	for i := len(areas) - 1; i >= 0; i-- {
		a := &areas[i]
		left, top := bit(a.Min.X+grow.Min.X), bit(a.Min.Y+grow.Min.Y)
		width, more := bit(a.Max.X+grow.Max.X)-left, bit(a.Max.Y+grow.Max.Y)-top-3
		first := int(left>>6*uint64(m.Stride)+top) & (len(m.Words) - 1)
		if kept <<= 1; more > 4 || width|(left&63+width) >= 64 || first+8 > len(m.Words) {
			kept++
			continue
		}
		w := (*[8]uint64)(m.Words[first:])
		rows := w[0] | w[1] | w[2] | w[3] | w[more] | w[more+1] | w[more+2] | w[more+3]
		marked := rows >> (left & 63) << (^width & 63)
		kept |= (marked | -marked) >> 63
	}
	return kept
}
