package matchmaker

import (
	"errors"
	"fmt"
	"slices"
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
	time.AfterFunc(offerLasts, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if time.Since(m.offers[code].at) >= offerLasts { // and not a later one
			delete(m.offers, code)
		}
	})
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

// Committed implements directory.Receiver.
func (m *Matchmaker) Committed(from, code string) {
	m.accept(code, func(o offer) bool { return o.from == from })
}

// Followed starts an offered room on the word of one of its players, who was
// sent here with the token of their seat. The commit may have been lost.
func (m *Matchmaker) Followed(code, token string) {
	m.accept(code, func(o offer) bool {
		return slices.ContainsFunc(o.Seats, func(s room.Seat) bool { return s.ResumedBy(token) })
	})
}

// accept starts the room that was offered under a code, if it is known to have moved.
func (m *Matchmaker) accept(code string, moved func(offer) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	o, offered := m.offers[code]
	mover, joined := m.directory.(directory.Mover)
	if offered && joined && moved(o) && !m.closed && m.rooms[code] == nil {
		delete(m.offers, code)
		m.adopt(o.Arrival, func(code string) { mover.Inherit(code, o.from) })
	}
}

// Expected returns how many offers are so new that their rooms are probably about to start.
func (m *Matchmaker) Expected() (n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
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
	m.metrics.RoomsArrived.Inc()
}
