package room

import (
	"slices"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// remove takes away a member's place, and says bye if there is one to say.
func (r *Room) remove(m *member, bye *proto.Bye) {
	if m.session != nil && bye != nil {
		m.session.Finish(bye)
	}
	m.session = nil
	if m.Player != 0 && r.modes.Mode != wire.Lobby {
		r.match.standings.Leave(r.match.world, r.seats.name, m.Player, m.Subject)
	}
	if m.Player != 0 && r.modes.running() {
		r.match.vacancies.leave(r.match.world, m.Player)
		r.storeStatus() // before the place is offered to quick play
	}
	r.seats.remove(r.match.world, m)
	r.log.Debug("left", "player", m.Player, "name", m.Name)
	r.out.markDirty()
	r.Left(m.Seat)
}

// checkSilence lets go of silent players' keys, then counts them away, and in
// the end gives up their seats.
func (r *Room) checkSilence(now time.Time) {
	for _, m := range slices.Backward(r.seats.members) {
		if m.session != nil {
			if r.Lockstep && m.activeInLockstep() {
				m.heard, m.Entered = now, true
			}
			m.setReleased(r.match.world, m.silent(now))
			if m.update(now) {
				r.out.markDirty()
			}
		}
		if m.expired(now) && !m.awaited && !r.shared.KeepSeats {
			r.remove(m, proto.Byef(wire.ReasonTimeout, "you were silent for too long, and lost your place"))
		}
	}
}
