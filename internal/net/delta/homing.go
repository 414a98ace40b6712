package delta

// A homing bullet changes course ten times a second, but by a rule: seen.Home.
// So a delta with many such looks leaves them out. It says where the ships were in
// those ticks and which bullets looked, and the client takes the looks itself.
// The publisher has taken each by the same code, and sends any that differs as a row.

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	// maxLookAge is for how many ticks the ships' places are kept.
	maxLookAge = 128
	maxTargets = 255 // in a tick
	// maxLookReach keeps a look within what a page can work out exactly.
	maxLookReach = 1 << 32
	// looksPerTarget is how many rows a ship's way costs about as much as.
	looksPerTarget = 4
)

// targets holds the centres of the living ships in recent ticks, by tick.
type targets [maxLookAge]struct {
	tick    uint32
	centres []fixed.Vec
}

func (ts *targets) at(tick uint32) []fixed.Vec {
	if ts == nil || ts[tick%maxLookAge].tick != tick {
		return nil
	}
	return ts[tick%maxLookAge].centres
}

// read takes a section of targets, for a delta at tick.
func (ts *targets) read(in []int64, tick uint32, row *trajectory) error {
	for i := range ts {
		ts[i].centres = ts[i].centres[:0]
	}
	return readRows(in, tick, row, func(row *trajectory) error {
		t := &ts[row.tick()%maxLookAge]
		if tick-row.tick() >= maxLookAge || len(t.centres) == maxTargets {
			return errBadChange
		}
		t.tick, t.centres = row.tick(), append(t.centres, row.pos())
		return nil
	})
}

// looksBefore reports whether the trajectory homes, and is due a look before a tick.
func (f *trajectory) looksBefore(tick uint32) bool {
	value := f[colValues+seen.ValueHoming]
	return value > 0 && value&seen.MaxLooks != 0 && f[colTurnFor] == int64(seen.HomingInterval) && f[colPace] > 0 &&
		f[colAge]+int64(int32(tick-1-f.tick()))*f[colPace] >= int64(seen.HomingInterval)
}

// look takes the look that is due before a tick, and reports whether it could.
func (f *trajectory) look(before uint32, kind *wire.Kind, ts *targets) bool {
	wait := int64(seen.HomingInterval) - f[colAge] + f[colPace] - 1
	if !f.looksBefore(before) || wait < 0 || !proto.After(before, f.tick()+uint32(wait/f[colPace])) {
		return false
	}
	f.advance(f.tick() + uint32(wait/f[colPace]))
	centre := f.pos().Add(kind.Size.Add(fixed.Vec{X: fixed.Length(f[colWidth]), Y: fixed.Length(f[colHeight])}).Half())
	var way fixed.Vec
	least := fixed.Length(math.MaxInt64)
	for _, ship := range ts.at(f.tick() + 1) { // ships move first in a tick
		to := ship.Sub(centre)
		x, y := max(to.X, -to.X), max(to.Y, -to.Y)
		if d := (x>>10)*(x>>10) + (y>>10)*(y>>10); uint64(x|y) < maxLookReach && d < least {
			way, least = to, d
		}
	}
	if least == math.MaxInt64 {
		return false
	}
	value := &f[colValues+seen.ValueHoming]
	most, looks := seen.UnpackHoming(int32(*value))
	course := f.course()
	course = seen.Home(&course, way.Angle(), most)
	f.setCourse(&course)
	if f[colSerial]++; looks < seen.MaxLooks {
		*value--
	}
	return true
}

// noteTargets keeps where the ships are, in a tick in which a bullet has looked at them.
func (p *Publisher) noteTargets(tick uint32) {
	if p.targets == nil {
		p.targets = new(targets)
	}
	if t := &p.targets[tick%maxLookAge]; t.tick != tick || len(t.centres) == 0 {
		t.tick, t.centres = tick, p.source.Targets(t.centres[:0])
	}
}

// setLooksAside moves the turns that a client can foresee from the numbers after
// start, which are those of one trajectory, to the looks.
func (c *encoder) setLooksAside(f *publishedTrajectory, start int) {
	kept := c.numbers[:start]
	for _, n := range c.numbers[start:] {
		t := c.turns.at(n)
		aside := t.foreseen && c.tick-t.tick < maxLookAge
		if aside && n == f.turn { // a client takes every look that is due, so the bullet must have missed none
			var now trajectory
			c.patterns.unpack(&f.packed, &now)
			if aside = !now.looksBefore(c.tick); aside {
				c.lookers = append(c.lookers, f.id)
			}
		}
		if aside {
			c.looks = append(c.looks, n)
		} else {
			kept = append(kept, n)
		}
	}
	c.numbers = kept
}

// appendTargets appends the section that the looks need. If they are too few to
// pay for that, it puts them back among the turns.
func (c *encoder) appendTargets(out []int64) []int64 {
	if len(c.looks) <= looksPerTarget*len(c.ships) {
		c.numbers, c.lookers = append(c.numbers, c.looks...), c.lookers[:0]
		return out
	}
	var oldest uint32 // in ticks before this one
	for _, n := range c.looks {
		oldest = max(oldest, c.tick-c.turns.at(n).tick-1)
	}
	// Each ship's rows come together, so that a steady flight is a run.
	blank := c.patterns.pack(new(trajectory))
	c.targetRows, c.rowList = c.targetRows[:0], c.rowList[:0]
	for ship, more := 0, true; more; ship++ {
		more = false
		for tick := c.tick - oldest; tick != c.tick+1; tick++ {
			if centres := c.targets.at(tick); ship < len(centres) {
				c.targetRows, more = append(c.targetRows, packed{tick: tick, pos: centres[ship], pattern: blank.pattern}), true
			}
		}
	}
	for i := range c.targetRows {
		c.rowList = append(c.rowList, &c.targetRows[i])
	}
	start := len(out)
	out = c.patterns.appendRows(append(out, 0, sectionTargets), c.rowList, c.tick)
	out[start] = int64(len(out) - start - 2)
	c.patterns.release(&blank)
	return out
}
