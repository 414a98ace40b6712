package wire

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// ReadingView names the Reading that says where the view is, in a game with a camera.
const ReadingView = "camera-view"

// ViewAt returns the part of the field that players see, to the pixel, by the
// current readings. Until the match has begun, a camera's is the field's middle.
func (c *Catalogue) ViewAt(readings Readings) fixed.Rect {
	size := cmp.Or(c.View, c.Field)
	corner := c.Field.Sub(size).Half()
	if r, ok := readings.Get(ReadingView, 0); ok {
		corner = fixed.Pixels(r.Number, r.Max)
	}
	return fixed.Rect{Min: corner, Max: corner.Add(size)}
}

// Leash returns the area that a ship must stay in, so that one view can hold it
// together with others, the least area round the other living ships.
func Leash(field, view fixed.Vec, others fixed.Rect) fixed.Rect {
	// Should the others be too far apart to fit, it is the view of their middle.
	middle := fixed.Rect{Max: field}.Keep(others.Center().Sub(view.Half()), view)
	from, to := others.Max.Sub(view), others.Min.Add(view)
	return fixed.Rect{
		Min: fixed.Vec{X: max(from.X, 0), Y: max(from.Y, 0)},
		Max: fixed.Vec{X: min(to.X, field.X), Y: min(to.Y, field.Y)},
	}.Union(fixed.Rect{Min: middle, Max: middle.Add(view)})
}
