package sweep

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// An area is a half-open rectangle.
type area struct{ min, max fixed.Vec }

// swept returns the area that a body covered in its last step.
func swept(b *components.Body) area {
	return area{
		fixed.Vec{X: b.Pos.X - max(b.Step.X, 0), Y: b.Pos.Y - max(b.Step.Y, 0)},
		fixed.Vec{X: b.Pos.X - min(b.Step.X, 0) + b.Size.X, Y: b.Pos.Y - min(b.Step.Y, 0) + b.Size.Y},
	}
}

// sweptAtAnyAngle returns an area that holds all that a hitbox covered in the
// body's last step. It is quicker to find than the figure's own.
func sweptAtAnyAngle(b *components.Body, h *components.Hitbox) area {
	size := hitSize(b, h)
	reach := max(size.X, size.Y)>>1 + 2 // the 2 covers the rounding of halves
	x, y := b.Pos.X+b.Size.X>>1, b.Pos.Y+b.Size.Y>>1
	return area{
		fixed.Vec{X: x - reach - max(b.Step.X, 0), Y: y - reach - max(b.Step.Y, 0)},
		fixed.Vec{X: x + reach - min(b.Step.X, 0), Y: y + reach - min(b.Step.Y, 0)},
	}
}

func (a area) body() components.Body { return components.Body{Pos: a.min, Size: a.max.Sub(a.min)} }

func (a area) center() fixed.Vec { return a.min.Add(a.max.Sub(a.min).Half()) }

func (a area) misses(o area) bool {
	return (o.max.X-a.min.X-1)|(a.max.X-o.min.X-1)|(o.max.Y-a.min.Y-1)|(a.max.Y-o.min.Y-1) < 0
}

func (a area) union(o area) area {
	return area{
		fixed.Vec{X: min(a.min.X, o.min.X), Y: min(a.min.Y, o.min.Y)},
		fixed.Vec{X: max(a.max.X, o.max.X), Y: max(a.max.Y, o.max.Y)},
	}
}

// gap returns how far a point lies outside the area along each axis.
func (a area) gap(to fixed.Vec) fixed.Vec {
	return fixed.Vec{X: max(a.min.X-to.X, to.X-a.max.X, 0), Y: max(a.min.Y-to.Y, to.Y-a.max.Y, 0)}
}
