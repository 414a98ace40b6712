package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Course is how a bullet flies. Only its Age changes from tick to tick, and
// server and clients step it by the same integer rule, so that a curving bullet
// costs the network no more than a straight one.
type Course struct {
	// Heading and Speed are as at Age 0.
	Heading fixed.Angle
	Speed   fixed.Speed
	// Turn is added to the heading in each second, until Age reaches TurnFor.
	// A TurnFor of 0 is for ever.
	Turn    fixed.Angle
	TurnFor fixed.Duration
	// Accel is how much nearer the speed comes to Limit in each second, from
	// below or from above. It is not negative.
	Accel, Limit fixed.Speed
	// Drift is a velocity on top of that, whatever the heading, and Pull is
	// added to it in each second, as gravity would be.
	Drift, Pull fixed.Velocity
	// Age is the game time that has been flown on this course.
	Age fixed.Duration

	flown fixed.Vec
}

// Advance flies one tick of the game time delta, and returns how far that moves
// the bullet. The whole step is flown as the course stands at its start.
func (c *Course) Advance(delta fixed.Duration) fixed.Vec {
	step := c.Velocity().Over(delta)
	c.Age, c.flown = c.Age+delta, c.flown.Add(step)
	return step
}

// Flown returns the sum of the steps that Advance has taken on this course.
func (c *Course) Flown() fixed.Vec { return c.flown }

// Velocity returns the velocity at the course's Age.
func (c *Course) Velocity() fixed.Velocity {
	// This runs for every bullet in every tick, and most have few of these parts.
	heading, speed, drift := c.Heading, c.Speed, c.Drift
	if c.Turn != 0 {
		heading = c.heading()
	}
	if c.Accel != 0 {
		speed = c.speed()
	}
	if c.Pull.X|c.Pull.Y != 0 {
		drift = c.drift()
	}
	v := heading.Velocity(speed)
	return fixed.Velocity{X: v.X + drift.X, Y: v.Y + drift.Y}
}

// Direction returns the way that the bullet flies at the course's Age, in
// [0, Turn). That of one which stands still is its heading.
func (c *Course) Direction() fixed.Angle {
	switch {
	case c.drift() != fixed.Velocity{}:
		return c.Velocity().Angle()
	case c.speed() < 0:
		return (c.heading() + fixed.Left).Normal()
	}
	return c.heading().Normal()
}

// Now returns what is left of the course, restated from Age 0. To change a
// course that has begun, change that.
func (c *Course) Now() Course {
	now := *c
	now.Heading, now.Speed, now.Drift, now.Age = c.heading().Normal(), c.speed(), c.drift(), 0
	now.flown = fixed.Vec{}
	if c.TurnFor > c.Age {
		now.TurnFor -= c.Age
	} else if c.TurnFor > 0 {
		now.Turn, now.TurnFor = 0, 0
	}
	if now.Speed == c.Limit {
		now.Accel, now.Limit = 0, 0
	}
	return now
}

func (c *Course) heading() fixed.Angle {
	if c.TurnFor > 0 {
		return c.Heading + c.Turn.Over(min(c.Age, c.TurnFor))
	}
	return c.Heading + c.Turn.Over(c.Age)
}

func (c *Course) speed() fixed.Speed { return fixed.Approach(c.Speed, c.Limit, c.gained(c.Accel)) }

func (c *Course) drift() fixed.Velocity {
	return fixed.Velocity{X: c.Drift.X + c.gained(c.Pull.X), Y: c.Drift.Y + c.gained(c.Pull.Y)}
}

func (c *Course) gained(perSecond fixed.Speed) fixed.Speed {
	return perSecond * fixed.Speed(c.Age) / fixed.Speed(fixed.Second)
}
