package server

import (
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/matchmaker"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// seat gives a place to a newcomer whose hello has been checked. If their join
// token's subject has a seat already they take it over, or give it up for the
// room that they ask for.
func (s *Server) seat(conn *transport.Conn, hello *proto.Hello, subject string) (*room.Client, proto.Message) {
	here, answer := s.rooms.TakeUp(hello) // first, since a stored room may have their seat
	if here != nil && subject == "" {
		if client := here.Reclaim(conn, hello); client != nil {
			return client, nil
		}
	}
	oneSeat := subject != "" && !s.config.ManySeatsPerSub
	var held *matchmaker.Listing
	if oneSeat {
		var elsewhere proto.Message
		if held, elsewhere = s.rooms.SeatOf(subject); elsewhere != nil {
			return nil, elsewhere
		}
	}
	if held != nil && held.Suits(hello) {
		client, bye := held.TakeOver(conn, hello, subject)
		if bye == nil {
			return client, nil
		}
		if bye.Code == wire.ReasonTryAgain {
			return nil, bye
		}
		held = nil // it has just been given up
	}

	var l *matchmaker.Listing
	if answer == nil {
		l, answer = s.rooms.Place(hello)
	}
	if _, refused := answer.(*proto.Bye); held != nil && !refused {
		held.Unseat(subject)
	}
	if answer != nil {
		return nil, answer
	}
	if oneSeat {
		if bye := s.rooms.Occupy(l, subject); bye != nil {
			s.rooms.Release(l, false, "")
			return nil, bye
		}
	}
	client, bye := l.Join(conn, hello, subject)
	if bye != nil {
		s.rooms.Release(l, hello.Spectate, subject)
		return nil, bye
	}
	return client, nil
}
