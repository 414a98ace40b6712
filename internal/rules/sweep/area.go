package sweep

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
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

// before returns the area that a body covered before its last step.
func before(b *components.Body) area {
	corner := b.Pos.Sub(b.Step)
	return area{corner, corner.Add(b.Size)}
}

// outset returns an area that holds what a body covered in the first moment of its step.
func outset(b *components.Body) area {
	return before(b).grown(max(b.Step.X, -b.Step.X, b.Step.Y, -b.Step.Y)/roundMoments + halves).within(swept(b))
}

// reach returns an area that holds what each of some figures covered in its step,
// from the corner of its body. The hitboxes may be nil.
func reach(bodies []components.Body, hitboxes []components.Hitbox) area {
	e := kernel.ExtentOf(bodies)
	size := e.Size
	side := size.X | size.Y // the bits of several lengths together are no less than the greatest
	for i := range hitboxes {
		side |= hitboxes[i].Size.X | hitboxes[i].Size.Y
	}
	a := area{fixed.Vec{}.Sub(e.Forward), size.Add(e.Back).Add(fixed.Vec{X: 1, Y: 1})}
	switch {
	case side < 0: // a plugin has turned one inside out
		return area{}.grown(1 << 50)
	case len(hitboxes) > 0:
		return a.grown(side/2 + halves)
	}
	return a
}

// overhang returns how far a hitbox may reach past its body, at any angle. It is
// quicker to find than the figure's own bounds.
func overhang(b *components.Body, h *components.Hitbox) fixed.Length {
	size := hitSize(b, h)
	return (max(size.X, size.Y)-min(b.Size.X, b.Size.Y))>>1 + halves
}

// halves covers the rounding of a figure's centre and radius.
const halves = 3

// around returns where the corner of a body is that may have met a, if its reach is r.
func (a area) around(r area) area { return area{a.min.Sub(r.max), a.max.Sub(r.min)} }

func (a area) grown(by fixed.Length) area {
	return area{fixed.Vec{X: a.min.X - by, Y: a.min.Y - by}, fixed.Vec{X: a.max.X + by, Y: a.max.Y + by}}
}

func (a area) union(o area) area {
	return area{fixed.Vec{X: min(a.min.X, o.min.X), Y: min(a.min.Y, o.min.Y)}, fixed.Vec{X: max(a.max.X, o.max.X), Y: max(a.max.Y, o.max.Y)}}
}

func (a area) within(o area) area {
	return area{fixed.Vec{X: max(a.min.X, o.min.X), Y: max(a.min.Y, o.min.Y)}, fixed.Vec{X: min(a.max.X, o.max.X), Y: min(a.max.Y, o.max.Y)}}
}

func (a area) body() components.Body { return components.Body{Pos: a.min, Size: a.max.Sub(a.min)} }

func (a area) center() fixed.Vec { return a.min.Add(a.max.Sub(a.min).Half()) }

func (a area) empty() bool { return a.max.X <= a.min.X || a.max.Y <= a.min.Y }

func (a area) misses(o area) bool {
	return (o.max.X-a.min.X-1)|(a.max.X-o.min.X-1)|(o.max.Y-a.min.Y-1)|(a.max.Y-o.min.Y-1) < 0
}

// bounds returns the least area that holds some, of which there is one at least.
func bounds(areas []area) area {
	whole := areas[0]
	for _, a := range areas[1:] {
		whole = whole.union(a)
	}
	return whole
}

// gap returns how far a point lies outside the area along each axis.
func (a area) gap(to fixed.Vec) fixed.Vec {
	return fixed.Vec{X: max(a.min.X-to.X, to.X-a.max.X, 0), Y: max(a.min.Y-to.Y, to.Y-a.max.Y, 0)}
}
