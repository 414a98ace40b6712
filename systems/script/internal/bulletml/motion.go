package bulletml

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// A value is a <direction>, a <speed> or an axis of an <accel>.
type value struct {
	*formula
	mode string
}

// value returns nil if e is nil.
func (c *compiler) value(e *element) *value {
	if e == nil {
		return nil
	}
	return &value{c.formula(e), e.mode}
}

// Limits of what a pattern asks for, within which a course's arithmetic is exact.
const (
	fastest  = 100_000 * fixed.PixelPerSecond
	sharpest = 60 * fixed.Turn // in a second
	longest  = 216_000         // frames in a <term>: an hour
)

func angle(n number) fixed.Angle { return fixed.Angle(mulDiv(n, number(fixed.Degree), one)) }

// speed converts from the pattern's pixels a frame.
func (c *compiler) speed(n number) fixed.Speed {
	return limited(fixed.Speed(mulDiv(n, number(60*fixed.PixelPerSecond)*number(c.Scale), one*number(fixed.One))))
}

func limited(s fixed.Speed) fixed.Speed { return min(max(s, -fastest), fastest) }

// own returns the actor's heading and speed.
func own(r *flow.Run) wire.Course {
	if r.Course == nil {
		return wire.Course{Heading: r.Game.Backward()}
	}
	return r.Course.Now()
}

func (c *compiler) direction(v *value, params []int64, r *flow.Run, origin fixed.Vec) fixed.Angle {
	a, last := angle(v.eval(params, r.Rand)), fixed.Angle(r.Scope.Shared[lastHeading])
	switch {
	case v.mode == "absolute" && c.horizontal:
		return a - 90*fixed.Degree + r.Game.Forward()
	case v.mode == "absolute":
		return a + r.Game.Forward()
	case v.mode == "relative":
		return a + r.Heading()
	case v.mode == "sequence" && last != 0:
		return a + last - 1
	case v.mode == "sequence":
		return r.Aim(origin)
	}
	return a + r.Aim(origin)
}

// nextSpeed works a <speed> out, which a later one of the type sequence adds to.
func (c *compiler) nextSpeed(v *value, params []int64, r *flow.Run) fixed.Speed {
	s, shared := c.speed(v.eval(params, r.Rand)), r.Scope.Shared
	switch {
	case v.mode == "relative":
		s += own(r).Speed
	case v.mode == "sequence" && shared[hasSpeed] != 0:
		s += fixed.Speed(shared[lastSpeed])
	case v.mode == "sequence":
		s = c.speed(one)
	}
	shared[lastSpeed], shared[hasSpeed] = int64(limited(s)), 1
	return limited(s)
}

// change returns a step that changes the actor's course over a <term>. It is
// given the term as written, and as the frames that it takes.
func (c *compiler) change(e *element, apply func(r *flow.Run, course *wire.Course, term, frames int64)) *flow.Node {
	length, inBullet := c.formula(c.required(e, "term")), c.inBullet
	return flow.Instant(flow.Node{Name: e.name, Steers: true}, func(r *flow.Run) {
		term := min(max(eval(length, r).whole(), 0), longest)
		*r.Course = r.Course.Now()
		occupy(r, inBullet, max(term, 1))
		apply(r, r.Course, term, max(term, 1))
	})
}

func (c *compiler) changeDirection(e *element) *flow.Node {
	to := c.value(c.required(e, "direction"))
	return c.change(e, func(r *flow.Run, course *wire.Course, term, frames int64) {
		course.TurnFor = fixed.Duration(frames) * frame
		if to.mode == "sequence" {
			course.Turn = min(max(angle(eval(to.formula, r))*60, -sharpest), sharpest) * fixed.Angle(min(term, 1))
			return
		}
		course.Turn = flow.ShortestTurn(course.Heading, c.direction(to, r.Scope.Params, r, r.Body.Center())) * 60 / fixed.Angle(frames)
	})
}

func (c *compiler) changeSpeed(e *element) *flow.Node {
	to := c.value(c.required(e, "speed"))
	return c.change(e, func(r *flow.Run, course *wire.Course, term, frames int64) {
		if to.mode == "sequence" {
			course.Limit = limited(course.Speed + c.speed(mulDiv(eval(to.formula, r), number(term), 1)))
		} else {
			course.Limit = c.nextSpeed(to, r.Scope.Params, r)
		}
		gap := max(course.Limit-course.Speed, course.Speed-course.Limit)
		course.Accel = (gap*60 + fixed.Speed(frames) - 1) / fixed.Speed(frames)
	})
}

func (c *compiler) accel(e *element) *flow.Node {
	// By the axes of a game that flies to the right. The turn of a quarter swaps those of a vertical file.
	axes, signs := [2]*value{c.value(c.optional(e, "vertical")), c.value(c.optional(e, "horizontal"))}, [2]number{-1, 1}
	if c.horizontal {
		axes, signs = [2]*value{axes[1], axes[0]}, [2]number{1, 1}
	}
	return c.change(e, func(r *flow.Run, course *wire.Course, term, frames int64) {
		for axis, v := range axes {
			if v == nil {
				continue
			}
			sign := signs[axis]
			for range r.Game.Forward() / fixed.Down { // a quarter turn takes x to y, and y to -x
				axis, sign = 1-axis, sign*number(1-2*axis)
			}
			n, drift := sign*eval(v.formula, r), *along(&course.Drift, axis)
			to := c.speed(n)
			switch v.mode {
			case "relative":
				to += drift
			case "sequence":
				to = drift + c.speed(mulDiv(n, number(term), 1))
			}
			*along(&course.Pull, axis) = (limited(to) - drift) * 60 / fixed.Speed(frames)
			r.Scope.Shared[pullX+axis] = frames * int64(frame)
		}
	})
}

// vanish removes a bullet. Any other actor lives on, and only its pattern ends.
func (c *compiler) vanish() *flow.Node {
	inBullet := c.inBullet
	return flow.Instant(flow.Node{Name: "vanish"}, func(r *flow.Run) {
		if inBullet {
			r.Game.Depart(r.Entity)
		} else {
			r.Scope.Vanished = true
		}
	})
}
