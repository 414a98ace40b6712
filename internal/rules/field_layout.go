package rules

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A Layout is what a game.Design says of the field, in its fields of the same
// names. The zero value is the built-in game's.
type Layout struct {
	Field, View fixed.Vec
	Forward     fixed.Angle
	// Assets have the files of its maps. The pointer tells one game's from another's.
	Assets *fs.FS
}

// The limits of a side of the field, and of the view.
const leastSide, greatestSide = 100 * fixed.Pixel, 100_000 * fixed.Pixel

// usualField is the one that the default numbers were chosen for.
var usualField = fixed.Pixels(1920, 1080)

// Check returns an error that names the field at fault.
func (l Layout) Check() error {
	fits := func(size fixed.Vec) bool {
		return size == fixed.Vec{} || min(size.X, size.Y) >= leastSide && max(size.X, size.Y) <= greatestSide
	}
	switch field := l.field(); {
	case l.Forward%fixed.Down != 0:
		return errors.New("its Forward must be fixed.Right, fixed.Down, fixed.Left or fixed.Up")
	case !fits(l.Field):
		return errors.New("its Field must be 100 to 100000 px each way, as in fixed.Pixels(810, 1080)")
	case !fits(l.View):
		return errors.New("its View must be 100 to 100000 px each way, as in fixed.Pixels(1920, 1080)")
	case l.View.X > field.X || l.View.Y > field.Y:
		return fmt.Errorf("its View is %g by %g px, and must fit in its Field of %g by %g",
			l.View.X.Pixels(), l.View.Y.Pixels(), field.X.Pixels(), field.Y.Pixels())
	}
	return nil
}

func (l Layout) axes() Axes { return Axes{l.Forward.Normal()} }

func (l Layout) field() fixed.Vec { return cmp.Or(l.Field, l.axes().TurnSize(usualField)) }

func (l Layout) hasCamera() bool { return l.View != fixed.Vec{} }

// screen returns the size of what players see, with X ahead and Y across.
func (l Layout) screen() fixed.Vec { return l.axes().TurnSize(cmp.Or(l.View, l.field())) }

// share scales a place across the usual field to the same share of a breadth.
func share(place, breadth fixed.Length) fixed.Length {
	return place / fixed.Pixel * breadth / (usualField.Y / fixed.Pixel)
}
