package sweep

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
)

// A Figure is an outline that has made a step. With no radius it is its Body.
// With one, the Body is its bounds, and it is every point within the radius of
// a diagonal of those bounds shrunk by the radius: a capsule, or a circle if
// they shrink to a point.
type Figure struct {
	components.Body
	rounding
}

type rounding struct {
	radius fixed.Length
	rising bool // the diagonal starts at the bottom left
}

// Circle returns a circle at rest.
func Circle(center fixed.Vec, radius fixed.Length) Figure {
	return capsule(center, fixed.Vec{}, radius)
}

// Rod returns every point within the radius of the line between two points, at rest.
func Rod(from, to fixed.Vec, radius fixed.Length) Figure {
	half := to.Sub(from).Half()
	return capsule(from.Add(half), half, radius)
}

// capsule returns every point within the radius of the line from center-half to center+half.
func capsule(center, half fixed.Vec, radius fixed.Length) Figure {
	reach := fixed.Vec{X: max(half.X, -half.X) + radius, Y: max(half.Y, -half.Y) + radius}
	return Figure{components.Body{Pos: center.Sub(reach), Size: reach.Add(reach)}, rounding{radius, (half.X < 0) != (half.Y < 0)}}
}

// Ray returns a point that has moved from one place to another.
func Ray(from, to fixed.Vec) Figure {
	return Figure{Body: components.Body{Pos: to, Step: to.Sub(from)}}
}

// A Solid points at the components that give an entity its figure. Without a
// Hitbox that is the Body, and the Display is not needed.
type Solid struct {
	Body    *components.Body
	Hitbox  *components.Hitbox
	Display *components.Display
}

// Figure returns the solid's figure as it stands now.
func (s Solid) Figure() Figure {
	if s.Hitbox == nil {
		return Figure{Body: *s.Body}
	}
	return s.shaped()
}

// Into is Figure for a hot loop, where a copy of the result would stall the processor.
func (s Solid) Into(f *Figure) {
	if s.Hitbox == nil {
		f.Body, f.rounding = *s.Body, rounding{}
	} else {
		*f = s.shaped()
	}
}

// swept returns the area that the figure covered in its last step.
func (s Solid) swept() area {
	if s.Hitbox == nil {
		return swept(s.Body)
	}
	f := s.shaped()
	return swept(&f.Body)
}

func (s Solid) shaped() (f Figure) {
	size, center := hitSize(s.Body, s.Hitbox), s.Body.Center()
	radius := max(min(size.X, size.Y)/2, 1)
	switch s.Hitbox.Shape {
	case components.Circle:
		f = Circle(center, radius)
	case components.Capsule:
		var angle fixed.Angle
		if s.Display != nil {
			angle = s.Display.Angle
		}
		if size.Y > size.X {
			angle += fixed.Down
		}
		f = capsule(center, angle.Vec(max(size.X, size.Y)/2-radius), radius)
	default:
		f.Pos, f.Size = center.Sub(size.Half()), size
	}
	f.Step = s.Body.Step
	return f
}

func hitSize(b *components.Body, h *components.Hitbox) fixed.Vec {
	if h.Size == (fixed.Vec{}) {
		return b.Size
	}
	return h.Size
}

// A Column is the solids of one table. Hitboxes and Displays may be nil.
type Column struct {
	Entities []ecs.Entity
	Bodies   []components.Body
	Hitboxes []components.Hitbox
	Displays []components.Display
}

// At returns the solid in row i.
func (c *Column) At(i int) Solid {
	s := Solid{Body: &c.Bodies[i]}
	if c.Hitboxes != nil {
		s.Hitbox = &c.Hitboxes[i]
		if c.Displays != nil {
			s.Display = &c.Displays[i]
		}
	}
	return s
}

// sweep puts in dst the area that each figure from first on covered in its last step.
func (c *Column) sweep(dst []fixed.Rect, first int) {
	if c.Hitboxes == nil {
		kernel.Sweep(dst, c.Bodies[first:])
		return
	}
	for i := range dst {
		a := c.At(first + i).swept()
		dst[i] = fixed.Rect{Min: a.min, Max: a.max}
	}
}
