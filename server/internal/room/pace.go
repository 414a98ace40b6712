package room

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// maxCatchUp is the most cycles that a room runs in a row after a stall. The
// rest are dropped, since players could not have reacted to them.
const maxCatchUp = 4

// A pace is a playing room's place on the shared clock.
//
// Nobody can see a world between two snapshots, so a room runs a cycle's three
// ticks together, when the last is due. That takes a third of the wake-ups and
// cache misses. Inputs still count from the tick at which they came.
type pace struct {
	phase int64 // the room's cycles end on the clock's ticks with this remainder
	end   int64 // the clock's tick at which the next one does
}

// start begins a cycle that ends within the next three ticks.
func (p *pace) start(current int64) {
	for p.end = current + 1; p.end%proto.TicksPerCycle != p.phase; {
		p.end++
	}
}

// tickAfter returns the first of the world's ticks that is due after t and has not been run.
func (r *Room) tickAfter(t time.Time) uint32 {
	next := r.world.Tick() + 1
	if !r.paced() {
		return next
	}
	passed := r.shared.tickAt(t) - (r.pace.end - proto.TicksPerCycle)
	return next + uint32(min(max(passed, 0), proto.TicksPerCycle-1))
}

// catchUp runs the cycles that are due, and sends one snapshot if there were any.
func (r *Room) catchUp(now time.Time) {
	p, current := &r.pace, r.shared.tickAt(now)
	if current < p.end {
		return
	}
	if excess := (current-p.end)/proto.TicksPerCycle + 1 - maxCatchUp; excess > 0 {
		p.end += excess * proto.TicksPerCycle
		r.shared.Metrics.DroppedTicks.Add(float64(excess * proto.TicksPerCycle))
	}
	for ; p.end <= current && r.paced(); p.end += proto.TicksPerCycle {
		if p.end < current {
			r.shared.Metrics.LateTicks.Add(proto.TicksPerCycle)
			r.shared.lateAt.Store(int64(now.Sub(r.shared.Epoch)))
		}
		for _, m := range r.members {
			r.collect(m)
		}
		for range proto.TicksPerCycle {
			for _, m := range r.members {
				r.pressNext(m)
			}
			r.step()
		}
		r.endCycle(now)
	}
	r.broadcast(now)
}

// endCycle is where a playing room can change its mode, so that the tick of
// every snapshot is a whole number of cycles after the last.
func (r *Room) endCycle(now time.Time) {
	r.checkSilence(now)
	switch {
	case r.world.Over():
		r.setMode(wire.GameOver, now)
	case r.wantPause:
		r.setMode(wire.Paused, now)
	}
}

// idle is the beat of a room whose game time stands still.
func (r *Room) idle(now time.Time) {
	for _, m := range r.members {
		r.collect(m)
		r.pressAll(m)
	}
	r.checkSilence(now)
	r.decideMode(now)
	r.broadcast(now)
}
