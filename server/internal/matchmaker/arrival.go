package matchmaker

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// offerLasts is how long a room that was offered can still be started: as long
// as its players keep trying to resume.
const offerLasts = 25 * time.Second

// An offer is a room that another node may or may not decide to hand over.
type offer struct {
	*room.Arrival
	from string
	at   time.Time
}

// Offered implements directory.Receiver. Its players are playing already, so
// only the limits turn them away, and never the load.
func (m *Matchmaker) Offered(from, code string, parcel []byte) error {
	a, err := room.Unpack(m.shared, parcel)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.offers, a.Code)
	switch {
	case m.draining:
		return errors.New("it is stopping too")
	case a.Code != code:
		return errors.New("the parcel is another room's")
	}
	if err := m.fits(a); err != nil {
		return err
	}
	m.offers[code] = offer{a, from, time.Now()}
	return nil
}

// fits says why a room cannot start here. The caller has the lock.
func (m *Matchmaker) fits(a *room.Arrival) error {
	players := m.taken.players + len(a.Seats)
	for _, o := range m.offers {
		players += len(o.Seats)
	}
	switch {
	case m.rooms[a.Code] != nil:
		return fmt.Errorf("there is a room %s already", a.Code)
	case a.Lockstep && m.limits.NoLockstep:
		return errors.New("lockstep rooms are switched off")
	case players > m.limits.Players || len(m.rooms)+len(m.offers) >= m.limits.Rooms:
		return errors.New("the server is full")
	}
	return nil
}

// Committed implements directory.Receiver. With no sender, it is a player's
// word that they were sent here.
func (m *Matchmaker) Committed(from, code string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	o, ok := m.offers[code]
	if !ok || from != "" && from != o.from || m.closed {
		return
	}
	if mover, ok := m.directory.(directory.Mover); ok && m.rooms[code] == nil {
		delete(m.offers, code)
		m.adopt(o.Arrival, func(code string) { mover.Inherit(code, o.from) })
	}
}

// Expected drops the offers that are too old, and returns how many of the rest
// are so new that their rooms are probably about to start.
func (m *Matchmaker) Expected() (n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.offers, func(_ string, o offer) bool { return time.Since(o.at) > offerLasts })
	for _, o := range m.offers {
		if time.Since(o.at) < time.Second {
			n++
		}
	}
	return n
}

// Restore starts a room that the last process at this address left.
func (m *Matchmaker) Restore(a *room.Arrival) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	err := m.fits(a)
	if err == nil {
		m.adopt(a, m.directory.Hold)
	}
	return err
}

// adopt starts a room that has arrived, and takes a hold on each of its codes.
func (m *Matchmaker) adopt(a *room.Arrival, hold func(code string)) {
	l := m.list(a.Options, hold, func(o room.Options) *room.Room {
		a.Options = o
		return a.Start(m.shared)
	})
	for _, seat := range a.Seats {
		if seat.Subject != "" && m.subjects[seat.Subject] == nil {
			m.subjects[seat.Subject], l.subjects = l, append(l.subjects, seat.Subject)
			hold(subjectCode(seat.Subject))
		}
	}
	m.count(l, false, len(a.Seats))
	m.shared.Metrics.RoomsArrived.Inc()
}
