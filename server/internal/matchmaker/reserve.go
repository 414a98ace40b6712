package matchmaker

import (
	"crypto/rand"
	mathrand "math/rand/v2"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/room"
	"github.com/sortie-engine/sortie/server/internal/store/keeper"
)

const maxRoomSpectators = 64

// reserve takes a place for a newcomer, in a new room if need be and mayOpen is
// set; if it is not, both results can be nil. The place is the room's to give
// back once it has admitted them, and the caller's until then.
func (m *Matchmaker) reserve(hello *proto.Hello, mayOpen bool) (*Listing, *proto.Bye) {
	m.mu.Lock()
	defer m.mu.Unlock()
	here := m.counts()
	if bye := noPlace(hello, &here); bye != nil {
		return nil, bye
	}
	l := m.rooms[hello.Room]
	if hello.Room == "" {
		l = m.quick(hello)
	}
	switch {
	case l == nil:
		if bye := noNewRoom(hello, &here); bye != nil || !mayOpen {
			return nil, bye
		}
		l = m.open(hello)
	case hello.Spectate:
		if l.spectators >= maxRoomSpectators {
			return nil, proto.Byef(wire.ReasonRoomFull, "room %s has no place for another spectator", l.Code)
		}
	case l.Lockstep && !hello.Lockstep:
		return nil, proto.Byef(wire.ReasonLockstep, "room %s is a lockstep room, for agents", l.Code)
	case !l.Lockstep && hello.Lockstep:
		return nil, proto.Byef(wire.ReasonLockstep, "room %s runs in real time, not in lockstep", l.Code)
	case l.players >= l.Status().Seats:
		return nil, room.Full(l.Code)
	}
	if !hello.Spectate {
		m.joins++
	}
	m.count(l, hello.Spectate, 1)
	return l, nil
}

// quickSeats returns the seats that quick play may fill. A paused room has
// none, since a newcomer could not make it go on. Nor has a room with a dead
// seat: a stranger must not get that, and whoever left it must not get another.
func (l *Listing) quickSeats() int {
	status := l.Status()
	if status.Mode == wire.Paused || status.DeadSeat {
		return 0
	}
	return max(status.Seats-l.players, 0)
}

// quick returns the fullest public room that has a place, or nil.
func (m *Matchmaker) quick(hello *proto.Hello) (best *Listing) {
	if hello.Lockstep && hello.Seed != 0 {
		return nil // no other room has that seed
	}
	for _, l := range m.rooms {
		open := l.quickSeats() > 0
		if hello.Spectate {
			open = l.spectators < maxRoomSpectators
		}
		if open && l.Public && l.Lockstep == hello.Lockstep && l.Context().Err() == nil && (best == nil || l.players > best.players) {
			best = l
		}
	}
	return best
}

func (m *Matchmaker) open(hello *proto.Hello) *Listing {
	o := room.Options{Code: hello.Room, Public: hello.Room == "" && hello.Seed == 0, Lockstep: hello.Lockstep, Seed: uint64(hello.Seed)}
	for o.Code == "" || m.rooms[o.Code] != nil {
		o.Code = rand.Text()[:8]
	}
	if o.Seed == 0 {
		o.Seed = m.shared.Game.Seed
	}
	if o.Seed == 0 {
		o.Seed = mathrand.Uint64()
	}
	var claim *keeper.Claim
	if m.keeper != nil {
		claim = m.keeper.Open(o.Code)
	}
	return m.list(o, claim, room.Start)
}
