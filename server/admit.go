package server

import (
	"errors"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// serve takes a connection from its hello to its end.
func (s *Server) serve(conn *transport.Conn) {
	hello, err := s.shared.Limits().ReadHello(conn, s.config.Limits.HelloTimeout)
	if bye, ok := errors.AsType[*proto.Bye](err); ok {
		s.turnAway(conn, bye)
	}
	if err != nil {
		return
	}
	client, answer := s.admit(conn, hello)
	if answer != nil {
		s.turnAway(conn, answer)
		return
	}
	unseat := s.gate.Seated(conn.RemoteAddr())
	defer unseat()
	client.Serve()
}

// turnAway ends a connection with a *proto.Bye or a *proto.Redirect, and waits until it has closed.
func (s *Server) turnAway(conn *transport.Conn, answer proto.Message) {
	switch answer := answer.(type) {
	case *proto.Bye:
		s.shared.Limits().Refuse(conn, answer)
	case *proto.Redirect:
		s.metrics.Redirects.Inc()
		s.log.Debug("redirected", "address", conn.RemoteAddr().String(), "to", answer.Address)
		conn.Finish(proto.Marshal(answer), "redirected")
	}
	<-conn.Context().Done()
}

// admit seats a client, or returns a *proto.Redirect or a *proto.Bye.
func (s *Server) admit(conn *transport.Conn, hello *proto.Hello) (*room.Client, proto.Message) {
	if hello.Room != "" {
		var err error
		if hello.Room, err = proto.RoomCode(hello.Room); err != nil {
			return nil, proto.Byef(wire.ReasonBadRoom, "%v", err)
		}
	}
	if hello.ResumeToken != "" {
		return s.resume(conn, hello)
	}

	if bye := s.gate.Admit(conn.RemoteAddr(), hello.Room != ""); bye != nil {
		return nil, bye
	}
	subject, bye := s.check(hello)
	if bye != nil {
		return nil, bye
	}
	return s.seat(conn, hello, subject)
}

// resume gives a player their seat again. The token is proof enough, and the
// seat is counted already.
func (s *Server) resume(conn *transport.Conn, hello *proto.Hello) (*room.Client, proto.Message) {
	l, answer := s.rooms.TakeUp(hello)
	if answer != nil {
		// A redirect shows that a code is in use, so it costs an attempt.
		if _, redirect := answer.(*proto.Redirect); redirect && s.gate.Admit(conn.RemoteAddr(), true) != nil {
			return nil, room.Moved
		}
		return nil, answer
	}
	if l == nil {
		return nil, room.NotHeld()
	}
	client, bye := l.Resume(conn, hello)
	if bye != nil {
		return nil, bye
	}
	return client, nil
}
