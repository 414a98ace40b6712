package sim

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A course is where the ship would go if the pilot made a move for some ticks,
// and then let go. It is flown by the game's own rule, so it knows of inertia and
// of walls, and only as far as it is asked about.
type course struct {
	pilot *Pilot
	move  fixed.Vec
	lasts int

	ticks  int // flown so far
	flight wire.Flight
	way    fixed.Vec // from the start, on the field
}

// at returns where the ship's corner is after some ticks.
func (c *course) at(ticks int) fixed.Vec {
	p := c.pilot
	if c.ticks == 0 || ticks < c.ticks {
		c.ticks, c.flight, c.way = 0, p.helm.Flight, fixed.Vec{}
	}
	for c.ticks < ticks {
		n, held := ticks-c.ticks, wire.Input{}
		if c.ticks < c.lasts {
			n, held = min(n, c.lasts-c.ticks), p.inputFor(c.move, &c.flight)
		}
		if p.hasInertia() || len(p.terrain) > 0 {
			n = min(n, stride)
		}
		c.fly(n, held)
	}
	return p.ship.Pos.Add(p.axes.TurnBack(c.way))
}

// fly takes several ticks as one.
func (c *course) fly(ticks int, held wire.Input) {
	p, n := c.pilot, fixed.Length(ticks)
	c.ticks += ticks
	p.later = p.later[:0]
	for _, g := range p.terrain {
		g.Pos, g.Step = g.Pos.Add(times(g.Step, fixed.Length(c.ticks))), times(g.Step, n)
		p.later = append(p.later, g)
	}
	to, _, _ := p.catalogue.Fly(&c.flight, &wire.FlightTick{
		Pos: p.box.Min.Add(c.way), Size: p.box.Size(), Input: held, Speed: p.helm.Now.Speed,
		Delta: p.delta * fixed.Duration(ticks), Bounds: p.bounds, Terrain: p.later,
	})
	c.way = to.Sub(p.box.Min)
}

// ends returns where a move that is held until the next decision leaves the ship.
// With inertia that is some time after.
func (p *Pilot) ends(move fixed.Vec, lasts int) fixed.Vec {
	c := course{pilot: p, move: move, lasts: lasts}
	switch {
	case p.catalogue.Controls.Turn != 0: // it has to turn first
		c.lasts = horizon
		return c.at(2 * horizon)
	case p.hasInertia():
		return c.at(horizon)
	}
	return c.at(lasts)
}

func (p *Pilot) hasInertia() bool {
	return p.catalogue.Controls.Accel != 0 || p.catalogue.Controls.Turn != 0
}

// inputFor returns the keys that take a ship the way of a move. One that has to
// turn thrusts once it points about that way.
func (p *Pilot) inputFor(move fixed.Vec, f *wire.Flight) wire.Input {
	if p.catalogue.Controls.Turn == 0 || move == (fixed.Vec{}) {
		return wire.Input{Keys: p.keysFor(move)}
	}
	keys, off := p.turnTo(p.onField(times(move, fixed.Pixel)).Angle(), f)
	if off < 45*fixed.Degree {
		keys |= wire.Up
	}
	return wire.Input{Keys: keys}
}

// turnTo returns the key that turns a ship towards a direction, and how far it has to go.
func (p *Pilot) turnTo(want fixed.Angle, f *wire.Flight) (wire.Keys, fixed.Angle) {
	off := (want - p.catalogue.Facing(f) + fixed.Turn/2).Normal() - fixed.Turn/2
	switch slack := p.catalogue.Controls.Turn * fixed.Angle(keenReaction*p.delta) / fixed.Angle(2*fixed.Second); {
	case off > slack:
		return wire.Right, off
	case off < -slack:
		return wire.Left, -off
	}
	return 0, max(off, -off)
}

func times(v fixed.Vec, n fixed.Length) fixed.Vec { return fixed.Vec{X: v.X * n, Y: v.Y * n} }
