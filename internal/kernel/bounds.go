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

func (b Bounds) overlaps(o Bounds) bool {
	return gap(b.x, o.x)-o.halfWidth <= b.halfWidth && gap(b.y, o.y)-o.halfHeight <= b.halfHeight
}

// gap returns the distance between two centres, modulo everywhere.
func gap(a, b int32) int32 { return max(a-b, b-a) & (everywhere - 1) }
