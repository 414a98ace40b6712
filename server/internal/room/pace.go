package room

import (
	"time"

	"github.com/sortie-engine/sortie/internal/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// maxCatchUp is the most ticks that a room runs in a row after a stall. The
// rest are dropped, since players could not have reacted to them.
const maxCatchUp = 4 * proto.TicksPerCycle

// A pace is a playing room's place on the shared clock.
type pace struct {
	phase int64 // the room's cycles end on the clock's ticks with this remainder
	next  int64 // the clock's tick to run next
	first int64 // the clock's tick at which play began; none up to it is late
}

// start begins a cycle that ends within the next three ticks.
func (p *pace) start(current int64) {
	end := current + 1
	for end%proto.TicksPerCycle != p.phase {
		end++
	}
	p.next, p.first = end-proto.TicksPerCycle+1, current
}

// catchUp runs the ticks that are due, and sends one snapshot if a cycle ended.
func (r *Room) catchUp(now time.Time) {
	p, current := &r.pace, r.shared.tickAt(now)
	if excess := current - p.next + 1 - maxCatchUp; excess > 0 {
		excess += proto.TicksPerCycle - 1
		excess -= excess % proto.TicksPerCycle // whole cycles, to keep the phase
		p.next += excess
		r.shared.Metrics.DroppedTicks.Add(float64(excess))
	}
	for ; p.next <= current && r.paced(); p.next++ {
		if p.next < current && p.next > p.first {
			r.shared.Metrics.LateTicks.Inc()
			r.shared.lateAt.Store(int64(now.Sub(r.shared.Epoch)))
		}
		for _, m := range r.members {
			r.collect(m)
			r.pressNext(m)
		}
		r.step()
		if (p.next-p.phase)%proto.TicksPerCycle == 0 {
			r.endCycle(now)
			if current-p.next < proto.TicksPerCycle || !r.paced() {
				r.broadcast(now)
			}
		}
	}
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
