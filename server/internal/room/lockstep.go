package room

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// yieldFor is how long lockstep rooms keep to real time after a real-time room ran late.
const yieldFor = 250 * time.Millisecond

// A turn is one cycle of a lockstep room.
type turn struct {
	due     time.Time // when it is taken: the time-out, until everyone is done
	settled bool      // everyone is done, and due is when the server has time for it
}

func (r *Room) onDone(m *member, done *proto.Done) {
	m.keys, m.fire = done.Keys, m.fire || done.Fire
	switch {
	case done.Match != r.match || done.Tick != r.world.Tick(): // the time-out came first
	case r.running():
		m.done = true
	default:
		m.ready = true
		r.touch()
	}
}

// takeTurn runs a cycle if one is due.
func (r *Room) takeTurn(now time.Time) {
	t := &r.turn
	if t.due.IsZero() {
		t.due = now.Add(r.shared.LockstepTimeout)
	}
	if done, thinking := r.count(func(m *member) bool { return m.done }); !t.settled && done > 0 && thinking == 0 {
		t.settled, t.due = true, r.allowance(now)
	}
	if now.Before(t.due) {
		return
	}

	for tick := range proto.TicksPerCycle {
		for _, m := range r.members {
			if m.player != 0 && (tick == 0 || m.fire) {
				keys := m.held()
				if m.fire = m.fire && tick == 0; m.fire {
					keys |= wire.Shoot
				}
				r.press(m, keys)
			}
		}
		r.step()
	}
	for _, m := range r.members {
		m.done = false
		r.collect(m)
		if m.client != nil {
			m.client.skew.Add(int64(proto.Step))
		}
	}
	*t = turn{due: now.Add(r.shared.LockstepTimeout)}
	r.endCycle(now)
	r.broadcast(now)
}

// allowance returns when the next cycle may run without starving real-time rooms.
func (r *Room) allowance(now time.Time) time.Time {
	s := r.shared
	at := now.Add(s.LockstepRate.ReserveN(now, min(len(r.members), s.LockstepRate.Burst())).DelayFrom(now))
	if late := time.Duration(s.lateAt.Load()); late != 0 && now.Sub(s.Epoch)-late < yieldFor {
		if realTime := r.sent.Add(proto.Step); realTime.After(at) {
			return realTime
		}
	}
	return at
}
