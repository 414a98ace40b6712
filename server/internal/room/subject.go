package room

import (
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/room/session"
)

// TakeOver moves the seat of a join token's subject to a new connection, as
// Resume would. The refusal is NotHeld if they have none here.
func (r *Room) TakeOver(conn session.Conn, hello *proto.Hello, subject string) (*Client, *proto.Bye) {
	return r.resume(conn, hello, func() *member { return r.seats.bySubject(subject) })
}

// Unseat gives up a subject's seat, since they are taking one in another room.
// It returns when that is done.
func (r *Room) Unseat(subject string) {
	done := make(chan struct{})
	r.post(func() {
		defer close(done)
		if m := r.seats.bySubject(subject); m != nil {
			r.remove(m, proto.Byef(wire.ReasonReplaced, "you have joined another room"))
		}
	})
	select {
	case <-done:
	case <-r.ctx.Done():
	}
}

func (s *seats) bySubject(subject string) *member {
	for _, m := range s.members {
		if m.Subject == subject {
			return m
		}
	}
	return nil
}
