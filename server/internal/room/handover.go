package room

import (
	"fmt"
	"slices"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// Moved is what a room that goes on elsewhere tells those who still ask for it.
var Moved = proto.Byef(wire.ReasonTryAgain, "the room is moving; try again in a moment")

// HandOver stops the room between two cycles, gives its Storage a last
// checkpoint, and calls release. If that succeeds, the room ends here and its
// clients are sent where release says; nil is this address. If not, it plays on.
func (r *Room) HandOver(release func() (*proto.Redirect, error)) error {
	result := make(chan error, 1)
	r.post(func() { result <- r.handOver(release) })
	select {
	case err := <-result:
		return err
	case <-r.ctx.Done():
		return nil // it has moved, or has ended and need not
	}
}

func (r *Room) handOver(release func() (*proto.Redirect, error)) error {
	for range len(r.inbox) { // so that nobody who has left is waited for
		(<-r.inbox)()
	}
	if !slices.ContainsFunc(r.seats.members, func(m *member) bool { return m.Player != 0 }) {
		r.End(Moved) // its first player is still on the way in, and will try again
	}
	if r.ctx.Err() != nil {
		return nil
	}
	if err := r.checkpoint(time.Now()); err != nil {
		return fmt.Errorf("it cannot be saved: %w", err)
	}
	r.watchdog.rest() // waiting is not being stuck
	to, err := release()
	r.watchdog.begin()
	if err != nil {
		r.clock.start(time.Now()) // no ticks are owed for the wait
		return err
	}
	r.sendOn(to)
	return nil
}

// GiveUp ends a room that another process has taken, and sends its clients there.
func (r *Room) GiveUp(to *proto.Redirect) { r.post(func() { r.sendOn(to) }) }

func (r *Room) sendOn(to *proto.Redirect) {
	r.match.recording.moved()
	r.results.unfinished.Store(nil) // the match has not ended
	for _, m := range r.seats.members {
		if m.session != nil {
			m.session.Redirect(to)
			m.session = nil
		}
	}
	r.End(Moved)
}
