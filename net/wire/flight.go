package wire

// This file is the rule by which a ship flies. The server steps every ship by it,
// and the page's play/flight.js mirrors it to the last bit.

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Flight is what a ship's flight carries from one tick to the next. It stays
// zero in a game with no aim, no acceleration and no dash.
type Flight struct {
	// Aim is the last that the player gave, or 0 while the ship points Forward.
	Aim Aim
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

// maxSpeed is the most for a ship with an Accel. It keeps every product below 2^53.
const maxSpeed = 1 << 24

// Fly flies a living ship for one tick. It changes nothing but f, and returns
// where the ship ends and whether it dashed.
func (c *Catalogue) Fly(f *Flight, t *FlightTick) (to fixed.Vec, dashed bool) {
	if t.Input.Aim != 0 {
		f.Aim = t.Input.Aim
	}
	x, y := t.Input.direction()
	v := c.Controls.velocity(f, x, y, t)
	step := v.Over(t.Delta)
	if c.Dash.Key != 0 {
		if lasts := c.dash(f, x, y, t); lasts > 0 {
			step, dashed = f.DashVelocity.Over(lasts), true
		}
		if f.DashLeft == 0 {
			f.DashVelocity = fixed.Velocity{}
		}
	}

	free := t.Pos.Add(step)
	to = t.Bounds.Keep(t.Terrain.Slide(t.Pos, t.Size, step), t.Size)
	if to.X != free.X {
		f.Velocity.X = 0
	}
	if to.Y != free.Y {
		f.Velocity.Y = 0
	}
	return to, dashed
}

// Facing returns the direction that a ship points in.
func (c *Catalogue) Facing(f *Flight) fixed.Angle {
	if f.Aim == 0 {
		return c.Forward
	}
	return f.Aim.Angle()
}

// velocity returns that of a ship which is steered towards x and y, in percent.
func (c *Controls) velocity(f *Flight, x, y int64, t *FlightTick) fixed.Velocity {
	speed := t.Speed
	if c.Accel != 0 {
		speed = min(speed, maxSpeed)
	}
	want := fixed.Velocity{X: speed * fixed.Speed(x) / fullTilt, Y: speed * fixed.Speed(y) / fullTilt}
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
	gain := (int64(rate)*int64(t.Delta) + int64(fixed.Second) - 1) / int64(fixed.Second)
	dx, dy := int64(want.X-f.Velocity.X), int64(want.Y-f.Velocity.Y)
	if gap := root(dx*dx + dy*dy); gap > gain {
		want = fixed.Velocity{X: f.Velocity.X + fixed.Speed(dx*gain/gap), Y: f.Velocity.Y + fixed.Speed(dy*gain/gap)}
	}
	f.Velocity = want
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

// towards returns the velocity of a speed in the direction of x and y, which are not both 0.
func towards(x, y int64, speed fixed.Speed) fixed.Velocity {
	const fine = 1000 // so that the length of a slight tilt is exact enough
	length := root((x*x + y*y) * fine * fine)
	return fixed.Velocity{X: speed * fixed.Speed(x*fine) / fixed.Speed(length), Y: speed * fixed.Speed(y*fine) / fixed.Speed(length)}
}

// root returns a square root, rounded down. Below 2^52 that is exact on every CPU.
func root(n int64) int64 { return int64(math.Sqrt(float64(n))) }
