package room

import (
	"slices"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// fitSeats readies the players for a match with a number of seats. The longest
// seated stay, and any whose number that match lacks is given a free one.
func (r *Room) fitSeats(seats int) {
	players := slices.DeleteFunc(slices.Clone(r.seats.members), func(m *member) bool { return m.Player == 0 })
	for _, m := range players[min(seats, len(players)):] {
		r.remove(m, proto.Byef(wire.ReasonRoomFull, "the next match has fewer seats, and none for you"))
	}
	for _, m := range r.seats.members {
		if int(m.Player) <= seats {
			continue
		}
		id := wire.PlayerID(1)
		for r.seats.name(id) != "" {
			id++
		}
		m.Player = id
		if m.session != nil { // only a welcome tells a client its number, so it is made to resume
			m.session.Redirect(nil)
			m.session, m.awaySince = nil, time.Now()
		}
	}
}
