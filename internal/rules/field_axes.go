package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Axes turn what is written for a game that flies to the right, where X is ahead
// and Y is across, into a game with any Forward. Across always counts from the
// top or from the left, so a game that flies left or down is a mirror image.
type Axes struct {
	// Forward is fixed.Right, Down, Left or Up.
	Forward fixed.Angle
}

// Backward returns the way that enemies come.
func (a Axes) Backward() fixed.Angle { return (a.Forward + fixed.Left).Normal() }

// Vertical reports whether the game flies up or down.
func (a Axes) Vertical() bool { return a.Forward == fixed.Up || a.Forward == fixed.Down }

// Across returns the part of v that lies across the way.
func (a Axes) Across(v *fixed.Vec) *fixed.Length {
	if a.Vertical() {
		return &v.X
	}
	return &v.Y
}

// TurnSize turns a size, or turns it back.
func (a Axes) TurnSize(size fixed.Vec) fixed.Vec {
	if a.Vertical() {
		return fixed.Vec{X: size.Y, Y: size.X}
	}
	return size
}

// Turn turns a displacement.
func (a Axes) Turn(v fixed.Vec) fixed.Vec {
	if a.Forward >= fixed.Left {
		v.X = -v.X
	}
	return a.TurnSize(v)
}

// TurnBack undoes Turn.
func (a Axes) TurnBack(v fixed.Vec) fixed.Vec {
	v = a.TurnSize(v)
	if a.Forward >= fixed.Left {
		v.X = -v.X
	}
	return v
}

// Ahead returns the velocity of a speed forwards.
func (a Axes) Ahead(s fixed.Speed) fixed.Velocity { return velocity(a.Turn(fixed.Vec{X: s.Over(1)})) }

// velocity undoes Velocity.Over(1).
func velocity(v fixed.Vec) fixed.Velocity {
	return fixed.Velocity{X: fixed.Speed(v.X), Y: fixed.Speed(v.Y)}
}

// Place returns the top-left corner of a box that lies at.X ahead of an area's
// back edge, and at.Y across it. size is the box's on the screen.
func (a Axes) Place(area fixed.Rect, at, size fixed.Vec) fixed.Vec {
	return area.Min.Add(a.TurnSize(a.fromBack(at, area.Size().Sub(size))))
}

// Locate undoes Place.
func (a Axes) Locate(area fixed.Rect, pos, size fixed.Vec) fixed.Vec {
	return a.fromBack(a.TurnSize(pos.Sub(area.Min)), area.Size().Sub(size))
}

func (a Axes) fromBack(at, room fixed.Vec) fixed.Vec {
	if a.Forward >= fixed.Left {
		at.X = a.TurnSize(room).X - at.X
	}
	return at
}

// TurnCourse turns a course that has not begun.
func (a Axes) TurnCourse(c wire.Course) wire.Course {
	c.Heading, c.Turn = a.Forward+a.clockwise()*c.Heading, a.clockwise()*c.Turn
	c.Drift, c.Pull = velocity(a.Turn(c.Drift.Over(1))), velocity(a.Turn(c.Pull.Over(1)))
	return c
}

// TurnCourseBack undoes TurnCourse.
func (a Axes) TurnCourseBack(c wire.Course) wire.Course {
	c.Heading, c.Turn = a.clockwise()*(c.Heading-a.Forward), a.clockwise()*c.Turn
	c.Drift, c.Pull = velocity(a.TurnBack(c.Drift.Over(1))), velocity(a.TurnBack(c.Pull.Over(1)))
	return c
}

// clockwise is -1 in a mirror image, and otherwise 1.
func (a Axes) clockwise() fixed.Angle {
	if a.Forward == fixed.Left || a.Forward == fixed.Down {
		return -1
	}
	return 1
}

// TurnLooks turns the sprites of a built-in kind.
func (a Axes) TurnLooks(looks []wire.Look) []wire.Look {
	if a.Forward == fixed.Right {
		return looks
	}
	looks = slices.Clone(looks)
	for i := range looks {
		looks[i].Sprite = a.turnSprite(looks[i].Sprite)
	}
	return looks
}

func (a Axes) turnSprite(rows []string) (turned []string) {
	cells := fixed.Rect{Max: a.TurnSize(fixed.Vec{X: fixed.Length(len(rows[0])), Y: fixed.Length(len(rows))})}
	for y := range cells.Max.Y {
		row := make([]byte, cells.Max.X)
		for x := range cells.Max.X {
			from := a.Locate(cells, fixed.Vec{X: x, Y: y}, fixed.Vec{X: 1, Y: 1})
			row[x] = rows[from.Y][from.X]
		}
		turned = append(turned, string(row))
	}
	return turned
}
