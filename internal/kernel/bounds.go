package kernel

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Bounds are a box that holds all that a hitbox covered in a step. They count
// cells of under half a pixel, and the centre wraps, so two that are very far
// apart may seem to overlap.
type Bounds struct{ x, y, halfWidth, halfHeight int32 }

const (
	cellShift = 18
	// slack covers the cells that rounding takes from the centre and the size.
	slack = 3
	// A body with a side or a step of maxSide, about 900 px, is taken to be everywhere.
	maxSide    = 1 << 29
	everywhere = 1 << 30
)

// BoundsOf returns the bounds of a body with a hitbox of any shape and angle.
func BoundsOf(b *components.Body, hitbox fixed.Vec) Bounds {
	if uint64(b.Size.X|b.Size.Y|hitbox.X|hitbox.Y|(b.Step.X+maxSide)>>1|(b.Step.Y+maxSide)>>1) >= maxSide {
		return Bounds{halfWidth: everywhere, halfHeight: everywhere}
	}
	radius := max(b.Size.X, b.Size.Y, hitbox.X, hitbox.Y) >> 1
	return Bounds{
		x:          int32(b.Pos.X>>cellShift) + int32(b.Size.X>>(cellShift+1)),
		y:          int32(b.Pos.Y>>cellShift) + int32(b.Size.Y>>(cellShift+1)),
		halfWidth:  int32((radius+max(b.Step.X, -b.Step.X))>>cellShift) + slack,
		halfHeight: int32((radius+max(b.Step.Y, -b.Step.Y))>>cellShift) + slack,
	}
}

// cornerBounds returns the bounds of a body's corner.
func cornerBounds(b *components.Body) Bounds {
	x, y := int32(b.Step.X>>cellShift), int32(b.Step.Y>>cellShift)
	return Bounds{int32(b.Pos.X >> cellShift), int32(b.Pos.Y >> cellShift), max(x, -x), max(y, -y)}
}

// Around returns bounds that the corner of a body overlaps if its hitbox may have
// met b, and no side of either is longer than side. Such a hitbox reaches from half
// that side before the corner to a whole side after it.
func (b Bounds) Around(side fixed.Length) Bounds {
	if uint64(side) >= maxSide {
		return Bounds{halfWidth: everywhere, halfHeight: everywhere}
	}
	quarter := int32(side >> (cellShift + 2))
	more := 3*(quarter+1) + slack
	return Bounds{b.x - quarter, b.y - quarter, b.halfWidth + more, b.halfHeight + more}
}

// OverlapsAny reports whether b may overlap one of some others.
func (b Bounds) OverlapsAny(others []Bounds) bool {
	for _, o := range others {
		if gap(b.x, o.x)-o.halfWidth <= b.halfWidth && gap(b.y, o.y)-o.halfHeight <= b.halfHeight {
			return true
		}
	}
	return false
}

// gap returns the distance between two centres, modulo everywhere.
func gap(a, b int32) int32 { return max(a-b, b-a) & (everywhere - 1) }
