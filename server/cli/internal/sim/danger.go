package sim

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	horizon   = 45 // ticks that a pilot looks ahead
	stride    = 3  // ticks between two moments that it pictures
	clearance = 6 * fixed.Pixel
)

// danger is where the corner of one ship must not be, at each moment up to the horizon.
type danger struct {
	zones [horizon / stride][]zone
	// stride is the ticks between two of them. It is longer for a ship that is slow to change its way.
	stride int
	// walls are the solid things anywhere, as they are now.
	walls []wall
	// tricky says that something near is more than a plain box flying straight.
	tricky bool
}

func (d *danger) horizon() int { return len(d.zones) * d.stride }

// A zone is a box, turned about its centre if sin is not 0.
type zone struct {
	from, to fixed.Vec
	sin, cos fixed.Ratio
}

type wall struct {
	zone
	step fixed.Vec
}

func (z *zone) holds(at fixed.Vec) bool {
	if z.sin != 0 {
		center := z.from.Add(z.to).Half()
		d := at.Sub(center)
		at = center.Add(fixed.Vec{X: fixed.Scale(d.X, z.cos) + fixed.Scale(d.Y, z.sin), Y: fixed.Scale(d.Y, z.cos) - fixed.Scale(d.X, z.sin)})
	}
	return at.X > z.from.X && at.X < z.to.X && at.Y > z.from.Y && at.Y < z.to.Y
}

// near reports whether a point that goes up to reach along each axis may get in.
func (z *zone) near(at fixed.Vec, reach fixed.Length) bool {
	room := fixed.Vec{X: reach, Y: reach}
	if z.sin != 0 {
		room = room.Add(room.Half())
	}
	wider := zone{z.from.Sub(room), z.to.Add(room), z.sin, z.cos}
	return wider.holds(at)
}

// survey pictures what may come within the reach of a ship that moves by step in a tick.
func (d *danger) survey(ship *wire.Entity, step fixed.Length, seen []wire.Entity, kinds []wire.Kind) {
	for i := range d.zones {
		d.zones[i] = d.zones[i][:0]
	}
	d.walls, d.tricky = d.walls[:0], false
	for i := range seen {
		e := &seen[i]
		role := kinds[e.Kind].Role
		if role != wire.RoleEnemy && role != wire.RoleEnemyMissile {
			continue
		}
		z := zoneOf(e, ship)
		solid := role == wire.RoleEnemyMissile && !e.Round && e.Pace == 0 && min(e.Hitbox.X, e.Hitbox.Y) >= ship.Size.Y
		if solid {
			d.walls = append(d.walls, wall{z, e.Step})
		}
		if k := &kinds[e.Kind]; k.Ribbon > 0 && d.followRibbon(e, k, z, ship.Pos, step) {
			d.tricky = true
		}
		fastest := max(abs(e.Step.X), abs(e.Step.Y), e.Course.Limit.Over(e.Pace))
		if z.near(ship.Pos, (step+2*fastest)*fixed.Length(d.horizon())) && d.follow(e, z, ship.Pos, step) {
			d.tricky = d.tricky || solid || e.Round || e.Pace != 0
		}
	}
}

// zoneOf returns where the ship's corner is when its hitbox is too near to e's.
func zoneOf(e, ship *wire.Entity) zone {
	from := e.Pos.Add(e.Size.Sub(e.Hitbox).Half()).Sub(ship.Size.Sub(ship.Hitbox).Half())
	z := zone{from: from.Sub(ship.Hitbox), to: from.Add(e.Hitbox)}
	room := fixed.Vec{X: clearance, Y: clearance}
	if e.Round && e.Hitbox.X != e.Hitbox.Y { // a capsule
		z.sin, z.cos = e.Rotation.Sin(), e.Rotation.Cos()
		room.Y += abs(fixed.Scale(ship.Hitbox.X, z.sin)) / 2
	}
	z.from, z.to = z.from.Sub(room), z.to.Add(room)
	return z
}

// follow flies a threat to the horizon, and reports whether it comes within reach.
func (d *danger) follow(e *wire.Entity, z zone, pos fixed.Vec, step fixed.Length) (near bool) {
	course, move := e.Course, times(e.Step, fixed.Length(d.stride))
	if e.Pace != 0 && !e.Beam { // a quick bullet must not slip between two moments
		blur := fixed.Vec{X: abs(e.Step.X), Y: abs(e.Step.Y)}
		z.from, z.to = z.from.Sub(blur), z.to.Add(blur)
	}
	for i := range d.zones {
		if e.Pace != 0 && !e.Beam {
			course.Age += e.Pace
			move = course.Velocity().Over(fixed.Duration(d.stride) * e.Pace)
			course.Age += fixed.Duration(d.stride-1) * e.Pace
		}
		z.from, z.to = z.from.Add(move), z.to.Add(move)
		if z.near(pos, step*fixed.Length(d.stride*(i+1))) {
			d.zones[i], near = append(d.zones[i], z), true
		}
	}
	return near
}

// judge returns the ticks until a ship is first hit on a way, and how bad the
// whole way is: each moment in danger counts, and the sooner the more.
func (d *danger) judge(at func(ticks int) fixed.Vec) (safe, harm int) {
	safe = math.MaxInt
	for i, zones := range d.zones {
		if len(zones) == 0 {
			continue
		}
		ticks := d.stride * (i + 1)
		pos := at(ticks)
		for j := range zones {
			if zones[j].holds(pos) {
				left := len(d.zones) - i
				safe, harm = min(safe, ticks), harm+left*left
				break
			}
		}
	}
	return safe, harm
}

// lane returns the height nearest to want at which a ship would pass between
// the walls for longest. Walls are slow and tall, so it looks further ahead.
func (d *danger) lane(pos fixed.Vec, want, floor fixed.Length) fixed.Length {
	for ticks := fixed.Length(4 * horizon); ticks >= horizon/2 && len(d.walls) > 0; ticks /= 2 {
		best, least := want, fixed.Length(math.MaxInt64)
		try := func(y fixed.Length) {
			cost := abs(y-want) + 2*abs(y-pos.Y)
			if y >= 0 && y <= floor && cost < least && d.clear(pos.X, min(y, pos.Y), max(y, pos.Y), 0) && d.clear(pos.X, y, y, ticks) {
				best, least = y, cost
			}
		}
		try(want)
		if least < math.MaxInt64 {
			return want
		}
		for _, w := range d.walls {
			if w.crosses(pos.X, ticks) {
				try(w.from.Y - 3*clearance)
				try(w.to.Y + 3*clearance)
			}
		}
		if least < math.MaxInt64 {
			return best
		}
	}
	return want
}

// clear reports whether no wall crosses x between two heights within some ticks.
func (d *danger) clear(x, top, bottom, ticks fixed.Length) bool {
	for _, w := range d.walls {
		if bottom > w.from.Y+clearance && top < w.to.Y-clearance && w.crosses(x, ticks) {
			return false
		}
	}
	return true
}

func (w *wall) crosses(x, ticks fixed.Length) bool {
	way := w.step.X * ticks
	return x > w.from.X+min(way, 0) && x < w.to.X+max(way, 0)
}
