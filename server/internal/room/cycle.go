package room

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// advance does what is due, and returns when more will be.
func (r *Room) advance(now time.Time) time.Time {
	if r.modes.Waiting {
		r.await(now)
	}
	if r.realTime() {
		r.catchUp(now)
	} else {
		if r.modes.ticking() {
			r.takeTurn(now)
		}
		if !now.Before(r.out.idleDue) {
			r.idle(now)
		}
	}
	switch {
	case r.realTime():
		return r.clock.due()
	case r.modes.Mode == wire.Playing && !r.turn.due.IsZero() && r.turn.due.Before(r.out.idleDue):
		return r.turn.due
	}
	return r.out.idleDue
}

// realTime says whether the 60 Hz clock is driving the room.
func (r *Room) realTime() bool { return r.modes.ticking() && !r.Lockstep }

// catchUp runs the cycles that are due, and sends one snapshot if there were any.
func (r *Room) catchUp(now time.Time) {
	cycles, skipped := r.clock.cyclesDue(now)
	if cycles == 0 {
		return
	}
	if skipped > 0 {
		r.shared.Metrics.Count(stats.DroppedTicks, int(skipped)*proto.TicksPerCycle)
		r.watchdog.usage.add(Usage{Dropped: skipped * proto.TicksPerCycle})
	}
	for world := r.match.world; cycles > 0 && r.realTime(); cycles-- {
		for _, m := range r.seats.members {
			r.collect(m)
		}
		if r.clock.finish(now) {
			r.shared.Metrics.Count(stats.LateTicks, proto.TicksPerCycle)
			r.watchdog.usage.add(Usage{LateTicks: proto.TicksPerCycle})
			r.shared.lateAt.Store(int64(now.Sub(r.shared.Epoch)))
		}
		for range proto.TicksPerCycle {
			for _, m := range r.seats.members {
				if m.next(world.Tick() + 1) {
					m.press(world, m.held())
				}
			}
			r.match.step(&r.watchdog)
		}
		r.endCycle(now)
	}
	r.broadcast(now)
}

// endCycle is where a playing room can change its mode, so that the tick of
// every snapshot is a whole number of cycles after the last.
func (r *Room) endCycle(now time.Time) {
	r.match.slowed = r.match.slowed || r.match.world.Speed() < game.NormalSpeed
	r.checkSilence(now)
	r.setMode(r.modes.next(r.match.world.Over()), now)
}

// idle is the beat of a room whose game time stands still.
func (r *Room) idle(now time.Time) {
	for _, m := range r.seats.members {
		r.collect(m)
		if m.last() {
			held := m.held()
			held.Keys |= wire.Cancel // what is let go in a pause is not meant to fire
			m.press(r.match.world, held)
		}
	}
	r.checkSilence(now)
	switch {
	case r.modes.Waiting:
	case r.modes.running() && !r.modes.stall(min(now.Sub(r.out.sent), proto.QuietStep)):
		r.setMode(r.modes.next(false), now)
	case !r.modes.Draining:
		r.startIfReady(now)
	case r.Lockstep || !r.modes.showingResults(now):
		r.End(proto.Byef(wire.ReasonDraining, "the server is stopping; join again to play on"))
	}
	r.broadcast(now)
}

func (r *Room) startIfReady(now time.Time) {
	if r.modes.Mode == wire.Lobby && r.match.ruleset.catalogue.Seats != r.shared.Seats() {
		r.nextMatch() // so that the lobby takes as many as its match will
	}
	ready, waiting := r.seats.count(func(m *member) bool { return m.Ready })
	start, changed := r.modes.countDown(now, ready, waiting)
	if changed {
		r.out.markDirty()
	}
	if !start {
		return
	}
	if r.modes.Mode == wire.GameOver || r.match.ruleset != r.shared.ruleset.Load() || r.match.rechosen() {
		r.nextMatch()
	}
	r.setMode(wire.Playing, now)
}

// nextMatch makes a fresh world by the current rules, and moves everyone into it.
func (r *Room) nextMatch() {
	if r.match != nil {
		setSlow(r.match.world, false)
	}
	r.tools.recent = [2][]byte{}
	r.enter(newMatch(r.shared, r.match, r.Code, r.seed, r.log))
}

// enter moves everyone into a match.
func (r *Room) enter(m *match) {
	r.fitSeats(m.ruleset.catalogue.Seats)
	r.match = m
	r.watchdog.follow(r.match)
	r.seats.moveTo(r.match.world)
	for _, m := range r.seats.members {
		m.feed.Start(r.match.publication.Publisher)
		m.send(r.match.publication.MatchMessage)
	}
	r.out.markDirty()
}

func (r *Room) setMode(mode wire.Mode, now time.Time) {
	if mode == r.modes.Mode {
		return
	}
	begins := !r.modes.running()
	r.modes.set(mode, now)
	r.turn = turn{}
	for _, m := range r.seats.members {
		m.Ready = false
	}
	if mode == wire.Playing {
		r.clock.start(now)
	}
	if mode == wire.GameOver {
		r.storeEnding(now)
	}
	r.match.recording.mode(mode, r.seats.members)
	if begins {
		r.results.unfinished.Store(r.result(now))
	}
	r.out.markDirty()
}

// collect moves what a member's connection has received into the room.
func (r *Room) collect(m *member) {
	if m.session == nil {
		return
	}
	in := m.session.Collect()
	if in == nil {
		return
	}
	m.heard, m.Entered = in.Heard, true
	current := r.match.publication.Ack(&m.feed, in)
	if current {
		m.lead = min(max(int(int32(in.Clock-r.tickAfter(in.Heard))), -2*proto.MaxLead), 2*proto.MaxLead)
	}
	if m.Player != 0 && !r.Lockstep && m.enqueue(in.Changes, current, r.tickAfter) > 0 {
		r.shared.Metrics.Drop(stats.DropBacklog)
	}
	m.setReleased(r.match.world, false)
}

// tickAfter returns the first of the world's ticks that is due after t and has not been run.
func (r *Room) tickAfter(t time.Time) uint32 {
	next := r.match.world.Tick() + 1
	if r.realTime() {
		next += r.clock.passed(t)
	}
	return next
}

// broadcast tells everyone what has changed in the room and in its world.
func (r *Room) broadcast(now time.Time) {
	r.shared.Fallbacks.tell(r.seats.members)
	if r.out.announce(now, r.match, &r.seats, &r.modes) || r.Status().DeadSeat { // which may respawn
		r.storeStatus()
	}
	if r.out.sample(now, &r.seats) {
		r.watchdog.flush()
	}
	r.out.publish(now, r.match, &r.seats, r.modes.shown())
}
