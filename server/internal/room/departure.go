package room

import (
	"errors"
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// Moved is what a room that has been handed over tells those who still ask for it.
var Moved = proto.Byef(wire.ReasonTryAgain, "the room is moving; try again in a moment")

// A Courier takes a packed room to its next home. It returns where players
// find it, or nil if that is this address. After an error, the room must never
// start anywhere else.
type Courier func(parcel []byte) (*proto.Redirect, error)

// HandOver stops the room between two cycles and gives it to a courier. If that
// succeeds, the room ends here and its clients follow it. If not, it plays on.
func (r *Room) HandOver(courier Courier) error {
	result := make(chan error, 1)
	r.post(func() { result <- r.depart(courier) })
	select {
	case err := <-result:
		return err
	case <-r.ctx.Done():
		return nil // it has moved, or has ended and need not
	}
}

func (r *Room) depart(courier Courier) error {
	for range len(r.inbox) { // so that nobody who has left is waited for
		(<-r.inbox)()
	}
	if r.ctx.Err() != nil {
		return nil
	}
	data, err := r.pack()
	if err != nil {
		return fmt.Errorf("cannot pack it: %w", err)
	}
	r.watchdog.rest() // waiting is not being stuck
	to, err := courier(data)
	r.watchdog.begin()
	if err != nil {
		r.clock.start(time.Now()) // no ticks are owed for the wait
		return err
	}
	r.match.recording.moved()
	for _, m := range r.seats.members {
		if m.session != nil {
			m.session.Redirect(to)
			m.session = nil
		}
	}
	r.End(Moved)
	return nil
}

func (r *Room) pack() (data []byte, err error) {
	m := r.match
	p := parcel{
		Format: parcelFormat, Written: time.Now(), Build: r.shared.Build,
		Code: r.Code, Public: r.Public, Lockstep: r.Lockstep, Seed: r.seed, Mode: r.modes.Mode, WantPause: r.modes.WantPause, Chat: r.chat,
		Match: m.number, Catalogue: m.catalogueSum(), Position: m.publication.Publisher.Position(), Standings: m.standings, Vacancies: m.vacancies,
	}
	for _, member := range r.seats.members {
		if member.Player != 0 { // a spectator joins anew
			p.Seats = append(p.Seats, packedSeat{member.Seat, member.seq, member.awaited || !member.away()})
		}
	}
	if len(p.Seats) == 0 {
		return nil, errors.New("nobody has taken a seat yet")
	}
	p.World, err = save(m.world, nil)
	if err != nil {
		return nil, err
	}
	p.Replay, p.Checkpoint, p.Slow = m.recording.carry(), r.tools.checkpoint, slow(m.world)
	if r.tools.panicked != "" { // the next build may have mended it
		p.Mode, p.WantPause = wire.Playing, false
	}
	return p.encode()
}
