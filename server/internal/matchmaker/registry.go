package matchmaker

import (
	"context"
	"crypto/rand"
	"maps"
	mathrand "math/rand/v2"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
)

const maxRoomSpectators = 64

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
}

// Taken returns how many places of each kind are taken.
func (l *Listing) Taken() (players, spectators int) { return l.players, l.spectators }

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
// none, since a newcomer could not make it go on.
func (l *Listing) quickSeats() int {
	status := l.Status()
	if status.Mode == wire.Paused {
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
	return m.list(o, m.directory.Hold, func(o room.Options) *room.Room { return room.Start(m.shared, o) })
}

// list starts a room, and keeps it listed and its code held until it ends.
func (m *Matchmaker) list(o room.Options, hold func(code string), start func(room.Options) *room.Room) *Listing {
	l := &Listing{}
	o.Left = func(seat room.Seat) { m.Release(l, seat.Player == 0, seat.Subject) }
	l.Room = start(o)
	m.rooms[o.Code] = l
	hold(o.Code)
	context.AfterFunc(l.Context(), func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.remove(l)
	})
	return l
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
	gauges := m.shared.Metrics
	gauges.Rooms.Set(float64(len(m.rooms)))
	gauges.Players.Set(float64(m.taken.players))
	gauges.Spectators.Set(float64(m.taken.spectators))
	m.directory.Announce()
}

// Describe returns the part of the node's description that admission goes by.
func (m *Matchmaker) Describe() directory.Node {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.counts()
}

func (m *Matchmaker) counts() directory.Node {
	limits := &m.limits
	return directory.Node{
		Draining: m.draining, NoLockstep: limits.NoLockstep, Joins: m.joins,
		Watches: true, Load: m.pressure.percent, Overloaded: m.pressure.overloaded, Unreachable: m.unreachable.Load(),
		Players:    directory.Count{Now: m.taken.players, Max: limits.Players},
		Spectators: directory.Count{Now: m.taken.spectators, Max: limits.Spectators},
		Rooms:      directory.Count{Now: len(m.rooms), Max: limits.Rooms},
	}
}

// Offers counts the places that quick play could give.
func (m *Matchmaker) Offers() (realTime, lockstep directory.Offer) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, l := range m.rooms {
		offer := &realTime
		if l.Lockstep {
			offer = &lockstep
		}
		if l.Public {
			offer.Players += l.quickSeats()
			offer.Spectators += maxRoomSpectators - l.spectators
		}
	}
	return realTime, lockstep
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

// Drain stops new joins, and returns the rooms that there are.
func (m *Matchmaker) Drain() []Listing {
	m.mu.Lock()
	m.draining = true
	m.mu.Unlock()
	m.directory.Announce()
	return m.List()
}

// Close ends every room.
func (m *Matchmaker) Close() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	rooms := m.Drain()
	for _, l := range rooms {
		l.End(byeDraining)
	}
	for _, l := range rooms {
		l.Wait()
	}
}
