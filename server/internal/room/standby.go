package room

import (
	"slices"
	"sync"
	"time"
)

// frozenAfter is how long a process must stand still for its clients to have given up their connections.
const frozenAfter = 3 * time.Second

// A Pulse notices that the whole process has stood still, as under SIGSTOP or in a
// paused virtual machine. Someone must call Freezes at least every WatchEvery.
type Pulse struct {
	mu      sync.Mutex
	last    time.Time
	freezes int
}

// Freezes returns how often that has happened. A nil Pulse never notices.
func (p *Pulse) Freezes(now time.Time) int {
	if p == nil {
		return 0
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.last.IsZero() && now.Sub(p.last) > frozenAfter {
		p.freezes++
	}
	if now.After(p.last) {
		p.last = now
	}
	return p.freezes
}

// unstored returns for how long another process may have had the room, unknown to this one.
func (r *Room) unstored() time.Duration {
	if r.Unstored == nil {
		return 0
	}
	return r.Unstored()
}

// standByIfCutOff has a room wait for its players, as after a restart, if their silence is
// the server's fault: it has stood still, or has lost them all and the store too. They
// may be playing on at another node, so the match must neither end nor be given up here.
func (r *Room) standByIfCutOff(now time.Time) {
	freezes := r.shared.Pulse.Freezes(now)
	thawed := freezes != r.freezes
	r.freezes = freezes
	nobody := !slices.ContainsFunc(r.seats.members, func(m *member) bool { return m.Player != 0 && !m.away() })
	if !thawed && (!nobody || r.modes.Waiting || r.modes.Draining || r.unstored() < awayAfter) {
		return
	}
	for _, m := range r.seats.members {
		if m.Player == 0 {
			continue
		}
		if m.session != nil {
			m.session.Redirect(nil)
		}
		m.session, m.awaited = nil, m.awaited || nobody || !m.away()
		m.presence = presence{heard: now, awaySince: now}
		m.setReleased(r.match.world, true)
	}
	r.modes.Since, r.modes.Waiting, r.modes.WaitsUntil = now, true, now.Add(WaitFor)
	r.out.markDirty()
}
