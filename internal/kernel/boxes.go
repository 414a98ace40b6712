package kernel

import (
	"math"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A Box holds all that a body covered in a step, in cells of under 2 px: its left
// and top, and then the complements of its right and bottom. Whatever lies beyond
// 57,000 px is in the last cell.
type Box [4]int16

const boxShift = 20

// Boxes puts in dst the box of each body, grown by a length on all sides.
func Boxes(dst []Box, bodies []components.Body, grow fixed.Length) {
	if bodies = bodies[:len(dst)]; vectors && len(dst) > 0 {
		boxesAVX2(&dst[0], &bodies[0], len(dst), int64(grow))
	} else {
		boxesPlainly(dst, bodies, grow)
	}
}

func boxesPlainly(dst []Box, bodies []components.Body, grow fixed.Length) {
	cell := func(l fixed.Length) int16 {
		n := int32(l >> boxShift)
		if int32(int16(n)) != n {
			return int16(n>>31) ^ math.MaxInt16
		}
		return int16(n)
	}
	bodies = bodies[:len(dst)]
	for i := range dst {
		b, box := &bodies[i], &dst[i]
		box[0], box[2] = cell(b.Pos.X-max(b.Step.X, 0)-grow), ^cell(b.Pos.X-min(b.Step.X, 0)+b.Size.X+grow)
		box[1], box[3] = cell(b.Pos.Y-max(b.Step.Y, 0)-grow), ^cell(b.Pos.Y-min(b.Step.Y, 0)+b.Size.Y+grow)
	}
}

// AnyOverlap reports whether one of some boxes shares a cell with one of some others.
func AnyOverlap(a, b []Box) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if !vectors || len(a) == 0 || len(b) < lanes {
		return anyOverlapPlainly(a, b)
	}
	return anyOverlapAVX2(&a[0], len(a), &b[0], len(b))
}

func anyOverlapPlainly(a, b []Box) bool {
	for i := range a {
		right, bottom, notLeft, notTop := ^a[i][2], ^a[i][3], ^a[i][0], ^a[i][1]
		for j := range b {
			if o := &b[j]; o[1] <= bottom && o[3] <= notTop && o[0] <= right && o[2] <= notLeft {
				return true
			}
		}
	}
	return false
}
