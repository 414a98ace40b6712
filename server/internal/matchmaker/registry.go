package matchmaker

import (
	"context"
	"maps"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
	"github.com/sortie-engine/sortie/server/internal/store/keeper"
)

type headcount struct{ players, spectators int }

func (h *headcount) add(spectator bool, n int) {
	if spectator {
		h.spectators += n
	} else {
		h.players += n
	}
}

// A Listing is a room and the places taken in it.
type Listing struct {
	*room.Room
	headcount
	subjects []string
	claim    *keeper.Claim // nil if there is no store
}

// Taken returns how many places of each kind are taken.
func (l *Listing) Taken() (players, spectators int) { return l.players, l.spectators }

// list starts a room, and keeps it listed, stored and its code held until it ends. The caller has the lock.
func (m *Matchmaker) list(o room.Options, claim *keeper.Claim, start func(*room.Shared, room.Options) *room.Room) *Listing {
	l := &Listing{claim: claim}
	o.Left = func(seat room.Seat) { m.Release(l, seat.Player == 0, seat.Subject) }
	o.Report = m.reporter(claim)
	if claim != nil {
		o.Storage = claim
		if m.keeper.Self().Address != "" { // only a cluster's store is shared
			o.Unstored = claim.Unstored
		}
	}
	l.Room = start(m.shared, o)
	m.rooms[o.Code] = l
	m.directory.Hold(o.Code)
	if claim != nil {
		claim.OnLost(func(heir keeper.Holder) { m.giveUp(l, heir) })
	}
	context.AfterFunc(l.Context(), func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.remove(l)
	})
	return l
}

// giveUp ends a room that another process took while this one was out of touch.
func (m *Matchmaker) giveUp(l *Listing, heir keeper.Holder) {
	m.shared.Log.Warn("another node has taken up a room, so it stops here and its players are sent on", "room", l.Code, "to", heir.Address)
	var to *proto.Redirect
	if directory.CheckAddress(heir.Address) == nil {
		to = &proto.Redirect{Address: heir.Address, Pin: heir.Pin}
	}
	l.GiveUp(to)
}

// Release gives back a place, with the subject that occupies it if any. The last player's ends the room.
func (m *Matchmaker) Release(l *Listing, spectator bool, subject string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.rooms[l.Code] != l {
		return
	}
	m.vacate(l, subject)
	m.count(l, spectator, -1)
	if l.players == 0 {
		l.End(proto.Byef(wire.ReasonNoRoom, "the last player has left"))
		m.remove(l)
	}
}

func (m *Matchmaker) remove(l *Listing) {
	if m.rooms[l.Code] == l {
		delete(m.rooms, l.Code)
		if l.claim != nil {
			l.claim.Delete()
		}
		m.directory.Release(l.Code)
		for _, subject := range slices.Clone(l.subjects) {
			m.vacate(l, subject)
		}
		m.count(l, false, -l.players)
		m.count(l, true, -l.spectators)
	}
}

func (m *Matchmaker) count(l *Listing, spectator bool, n int) {
	l.add(spectator, n)
	m.taken.add(spectator, n)
	if !l.Lockstep { // those give way by themselves
		m.pressure.clients += n
	}
	m.weigh()
	gauges := m.metrics
	gauges.Rooms.Set(float64(len(m.rooms)))
	gauges.Players.Set(float64(m.taken.players))
	gauges.Spectators.Set(float64(m.taken.spectators))
	m.directory.Announce()
}

// Find returns the room with a code, or nil.
func (m *Matchmaker) Find(code string) *Listing {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.rooms[code]
}

// List returns a copy of each listing, in the order of their codes.
func (m *Matchmaker) List() []Listing {
	m.mu.Lock()
	defer m.mu.Unlock()
	all := make([]Listing, 0, len(m.rooms))
	for _, code := range slices.Sorted(maps.Keys(m.rooms)) {
		all = append(all, *m.rooms[code])
	}
	return all
}
