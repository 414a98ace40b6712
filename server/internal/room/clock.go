package room

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// maxCatchUp is the most cycles that a room runs in a row after a stall. The
// rest are dropped, since players could not have reacted to them.
const maxCatchUp = 4

// A clock is a playing room's place on the 60 Hz clock that all rooms share.
//
// Nobody can see a world between two snapshots, so a room runs a cycle's three
// ticks together, when the last is due. That takes a third of the wake-ups and
// cache misses. Inputs still count from the tick at which they came.
type clock struct {
	epoch time.Time // the clock's tick 0
	phase int64     // the room's cycles end on the clock's ticks with this remainder
	end   int64     // the clock's tick at which the next one does
}

// start begins a cycle that ends within the next three ticks.
func (c *clock) start(now time.Time) {
	for c.end = c.tickAt(now) + 1; c.end%proto.TicksPerCycle != c.phase; {
		c.end++
	}
}

// due returns when the cycle ends. It is worked out from the epoch each time,
// so that no error adds up.
func (c *clock) due() time.Time {
	seconds, rest := time.Duration(c.end/proto.TickRate), time.Duration(c.end%proto.TickRate)
	return c.epoch.Add(seconds*time.Second + (rest*time.Second+proto.TickRate-1)/proto.TickRate)
}

// tickAt returns the last of the clock's ticks that is due at t.
func (c *clock) tickAt(t time.Time) int64 {
	d := t.Sub(c.epoch)
	return int64(d/time.Second*proto.TickRate + d%time.Second*proto.TickRate/time.Second)
}

// passed returns how many of this cycle's ticks are too early for what came at t.
func (c *clock) passed(t time.Time) uint32 {
	return uint32(min(max(c.tickAt(t)-(c.end-proto.TicksPerCycle), 0), proto.TicksPerCycle-1))
}

// cyclesDue returns how many cycles to run now, and skips those beyond maxCatchUp.
func (c *clock) cyclesDue(now time.Time) (cycles, skipped int64) {
	behind := c.tickAt(now) - c.end
	if behind < 0 {
		return 0, 0
	}
	cycles = behind/proto.TicksPerCycle + 1
	skipped = max(cycles-maxCatchUp, 0)
	c.end += skipped * proto.TicksPerCycle
	return cycles - skipped, skipped
}

// finish moves on to the next cycle, and says whether this one was run late.
func (c *clock) finish(now time.Time) (late bool) {
	late = c.end < c.tickAt(now)
	c.end += proto.TicksPerCycle
	return late
}
