package wire

// This file is the rule by which a ship flies. The server steps every ship by it,
// and the page's play/flight.js mirrors it to the last bit.

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Flight is what a ship's flight carries from one tick to the next. It stays
// zero in a game with no aim, no turning, no acceleration and no dash.
type Flight struct {
	// Turn is how far the ship is turned from Forward, clockwise and less than a whole turn.
	Turn fixed.Angle
	// Velocity is that of a ship with an Accel.
	Velocity fixed.Velocity
	// DashLeft is how long the ship will still fly at DashVelocity, and DashWait
	// the time until it can dash again.
	DashLeft, DashWait fixed.Duration
	DashVelocity       fixed.Velocity
	// DashHeld says that the dash's button has stayed down since the last one began.
	DashHeld bool
}

// A FlightTick is all else that decides where a ship goes in one tick.
type FlightTick struct {
	// Pos and Size are the ship's box at the start of the tick.
	Pos, Size fixed.Vec
	Input     Input
	// Speed is that of the ship's loadout, InStance.
	Speed fixed.Speed
	// Delta is the game time that the tick takes.
	Delta fixed.Duration
	// Bounds is the area that the box stays in.
	Bounds  fixed.Rect
	Terrain Terrain
}

// maxSpeed is the most for a ship with an Accel or a Turn. It keeps every product below 2^53.
const maxSpeed = 1 << 24

// Fly flies a living ship for one tick. It changes nothing but f, and returns
// where the ship ends, its step, and whether it dashed. The step is the way from
// t.Pos, unless the ship wrapped round the field.
func (c *Catalogue) Fly(f *Flight, t *FlightTick) (to, step fixed.Vec, dashed bool) {
	x, y := t.Input.direction()
	if c.Controls.Turn != 0 || t.Input.Aim != 0 {
		c.turn(f, x, t)
	}
	switch {
	case c.Controls.Turn == 0 && c.Controls.Accel == 0 && !c.Controls.Analog: // as in most games
		step = tilted(x, y, t.Speed).Over(t.Delta)
	case c.Controls.Turn == 0:
		step = c.Controls.steer(f, x, y, t).Over(t.Delta)
	default:
		step = c.thrust(f, -y, t).Over(t.Delta)
		x, y = 0, 0 // so a dash goes the way that the ship points
	}
	if c.Dash.Key != 0 {
		if lasts := c.dash(f, x, y, t); lasts > 0 {
			step, dashed = f.DashVelocity.Over(lasts), true
		}
		if f.DashLeft == 0 {
			f.DashVelocity = fixed.Velocity{}
		}
	}

	free := t.Pos.Add(step)
	to = free
	if len(t.Terrain) > 0 {
		to = t.Terrain.Slide(t.Pos, t.Size, step)
	}
	if !c.Controls.Wrap {
		to = t.Bounds.Keep(to, t.Size)
	}
	if to.X != free.X {
		f.Velocity.X = 0
	}
	if to.Y != free.Y {
		f.Velocity.Y = 0
	}
	step = to.Sub(t.Pos)
	if c.Controls.Wrap {
		from, last := t.Bounds.Min, t.Bounds.Max.Sub(t.Size)
		to = fixed.Vec{X: wrap(to.X, from.X, last.X), Y: wrap(to.Y, from.Y, last.Y)}
	}
	return to, step, dashed
}

func wrap(n, first, last fixed.Length) fixed.Length {
	span := max(last-first, 0) + 1
	return first + ((n-first)%span+span)%span
}

// Facing returns the direction that a ship points in.
func (c *Catalogue) Facing(f *Flight) fixed.Angle { return (c.Forward + f.Turn).Normal() }

// turn points a ship by its aim, or by x, in percent.
func (c *Catalogue) turn(f *Flight, x int64, t *FlightTick) {
	most := c.Controls.Turn * fixed.Angle(t.Delta) / fixed.Angle(fixed.Second)
	by := most * fixed.Angle(x) / fullTilt
	if by == 0 && t.Input.Aim != 0 {
		by = (t.Input.Aim.Angle() - c.Facing(f) + fixed.Turn/2).Normal() - fixed.Turn/2
		if c.Controls.Turn != 0 {
			by = min(max(by, -most), most)
		}
	}
	f.Turn = (f.Turn + by).Normal()
}

// thrust returns the velocity of a ship that is driven the way that it points, by a percentage of its power.
func (c *Catalogue) thrust(f *Flight, power int64, t *FlightTick) fixed.Velocity {
	speed := min(t.Speed, maxSpeed)
	if c.Controls.Accel == 0 {
		return c.Facing(f).Velocity(speed * fixed.Speed(power) / fullTilt)
	}
	v := f.Velocity
	if power == 0 {
		v = approach(v, fixed.Velocity{}, gain(c.Controls.Drag, t.Delta))
	} else {
		push := c.Facing(f).Velocity(fixed.Speed(gain(c.Controls.Accel, t.Delta) * power / fullTilt))
		v = fixed.Velocity{X: v.X + push.X, Y: v.Y + push.Y}
	}
	f.Velocity = approach(fixed.Velocity{}, v, int64(speed))
	return f.Velocity
}

// steer returns the velocity of a ship that is steered towards x and y, in percent.
func (c *Controls) steer(f *Flight, x, y int64, t *FlightTick) fixed.Velocity {
	speed := t.Speed
	if c.Accel != 0 {
		speed = min(speed, maxSpeed)
	}
	want := tilted(x, y, speed)
	if c.Analog && x*x+y*y > fullTilt*fullTilt {
		want = towards(x, y, speed)
	}
	if c.Accel == 0 {
		return want
	}

	rate := c.Accel
	if x == 0 && y == 0 {
		rate = c.Drag
	}
	f.Velocity = approach(f.Velocity, want, gain(rate, t.Delta))
	return f.Velocity
}

// gain returns the speed that a rate gives in a time, rounded up.
func gain(rate fixed.Speed, time fixed.Duration) int64 {
	return (int64(rate)*int64(time) + int64(fixed.Second) - 1) / int64(fixed.Second)
}

// approach returns the velocity nearest to want that differs from v by no more than most.
func approach(v, want fixed.Velocity, most int64) fixed.Velocity {
	dx, dy := int64(want.X-v.X), int64(want.Y-v.Y)
	if gap := root(dx*dx + dy*dy); gap > most {
		return fixed.Velocity{X: v.X + fixed.Speed(dx*most/gap), Y: v.Y + fixed.Speed(dy*most/gap)}
	}
	return want
}

// dash begins a dash if one is wanted and ready, and returns how much of the tick is spent in one.
func (c *Catalogue) dash(f *Flight, x, y int64, t *FlightTick) fixed.Duration {
	held := t.Input.Keys&c.Dash.Key != 0
	f.DashWait, f.DashHeld = max(f.DashWait-t.Delta, 0), f.DashHeld && held
	if held && !f.DashHeld && f.DashWait == 0 && f.DashLeft == 0 {
		f.DashLeft, f.DashWait, f.DashHeld = c.Dash.Time, c.Dash.Time+c.Dash.Cooldown, true
		if x == 0 && y == 0 {
			f.DashVelocity = c.Facing(f).Velocity(c.Dash.Speed)
		} else {
			f.DashVelocity = towards(x, y, c.Dash.Speed)
		}
	}
	lasts := min(f.DashLeft, t.Delta)
	f.DashLeft -= lasts
	return lasts
}

// tilted returns the velocity of a ship that has no inertia, at so much of its speed along each axis.
func tilted(x, y int64, speed fixed.Speed) fixed.Velocity {
	return fixed.Velocity{X: speed * fixed.Speed(x) / fullTilt, Y: speed * fixed.Speed(y) / fullTilt}
}

// towards returns the velocity of a speed in the direction of x and y, which are not both 0.
func towards(x, y int64, speed fixed.Speed) fixed.Velocity {
	const fine = 1000 // so that the length of a slight tilt is exact enough
	length := root((x*x + y*y) * fine * fine)
	return fixed.Velocity{X: speed * fixed.Speed(x*fine) / fixed.Speed(length), Y: speed * fixed.Speed(y*fine) / fixed.Speed(length)}
}

// root returns a square root, rounded down. Below 2^52 that is exact on every CPU.
func root(n int64) int64 { return int64(math.Sqrt(float64(n))) }
