package room

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// yieldFor is how long lockstep rooms keep to real time after a real-time room ran late.
const yieldFor = 250 * time.Millisecond

// A turn is one cycle of a lockstep room.
type turn struct {
	due     time.Time // when it is taken: the time-out, until everyone is done
	settled bool      // everyone is done, and due is when the server has time for it
}

func (r *Room) onDone(m *member, done *proto.Done) {
	now := time.Now()
	m.heard, m.Entered = now, true
	m.setReleased(r.match.world, false)
	if m.update(now) {
		r.out.markDirty()
	}
	m.input, m.taps = done.Held, m.taps|done.Taps
	switch {
	case done.Match != r.match.number || done.Tick != r.match.world.Tick(): // the time-out came first
	case r.modes.running():
		m.done = true
	default:
		m.Ready = true
		r.out.markDirty()
	}
}

// activeInLockstep says whether a connected member of a lockstep room counts as heard
// without an input: by a ping, or because it is the room that owes an answer.
func (m *member) activeInLockstep() bool { return m.session.Pinged() || m.done || m.Ready }

// takeTurn runs a cycle if one is due.
func (r *Room) takeTurn(now time.Time) {
	done, thinking := r.seats.count(func(m *member) bool { return m.done })
	t := &r.turn
	if t.due.IsZero() {
		t.due = now.Add(r.shared.LockstepTimeout)
	}
	if !t.settled && done > 0 && thinking == 0 {
		t.settled, t.due = true, r.shared.lockstepSlot(now, r.out.sent, len(r.seats.members))
	}
	if now.Before(t.due) {
		return
	}

	for tick := range proto.TicksPerCycle {
		for _, m := range r.seats.members {
			if m.Player != 0 && (tick == 0 || m.taps != 0) {
				if tick > 0 {
					m.taps = 0
				}
				held := m.held()
				held.Keys |= m.taps
				m.press(r.match.world, held)
			}
		}
		r.match.step(&r.watchdog)
	}
	for _, m := range r.seats.members {
		m.done = false
		r.collect(m)
		if m.session != nil {
			m.session.Advance(proto.Step)
		}
	}
	*t = turn{due: now.Add(r.shared.LockstepTimeout)}
	r.endCycle(now)
	r.broadcast(now)
}

// lockstepSlot returns when a lockstep room may run its next cycle without
// starving real-time rooms.
func (s *Shared) lockstepSlot(now, lastCycle time.Time, members int) time.Time {
	at := now.Add(s.LockstepRate.ReserveN(now, min(members, s.LockstepRate.Burst())).DelayFrom(now))
	if late := time.Duration(s.lateAt.Load()); late != 0 && now.Sub(s.Epoch)-late < yieldFor {
		if realTime := lastCycle.Add(proto.Step); realTime.After(at) {
			return realTime
		}
	}
	return at
}
