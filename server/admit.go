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
	var last proto.Message
	if hello, err := s.shared.Limits().ReadHello(conn, s.config.Limits.HelloTimeout); err == nil {
		var client *room.Client
		if client, last = s.admit(conn, hello); last == nil {
			defer s.gate.Seated(conn.RemoteAddr())()
			client.Serve()
		}
	} else if bye, ok := errors.AsType[*proto.Bye](err); ok {
		last = bye
	}
	switch last := last.(type) {
	case *proto.Bye:
		s.shared.Refuse(conn, last)
	case *proto.Redirect:
		s.metrics.Redirects.Inc()
		s.log.Debug("redirected", "address", conn.RemoteAddr().String(), "to", last.Address)
		conn.Finish(proto.Marshal(last), "redirected")
	default:
		return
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
	if answer := s.rooms.Forward(hello.Room); answer != nil {
		return nil, answer
	}
	l, answer := s.rooms.Place(hello)
	if answer != nil {
		return nil, answer
	}
	if subject != "" {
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

// resume gives a player their seat again. The token is proof enough, and the
// seat is counted already.
func (s *Server) resume(conn *transport.Conn, hello *proto.Hello) (*room.Client, proto.Message) {
	if hello.Redirected { // perhaps after a room that has just been handed to this node
		s.rooms.Followed(hello.Room, hello.ResumeToken)
	}
	if l := s.rooms.Find(hello.Room); l != nil {
		client, bye := l.Resume(conn, hello)
		if bye == nil {
			return client, nil
		}
		if bye.Code != wire.ReasonResume && bye != room.Moved {
			return nil, bye
		}
	}
	if answer := s.rooms.Forward(hello.Room); answer != nil {
		return nil, answer
	}
	if hello.Room == "" || s.config.NATS.URL == "" {
		return nil, room.NotHeld()
	}
	// A redirect shows that a code is in use, so it costs an attempt.
	if bye := s.gate.Admit(conn.RemoteAddr(), true); bye != nil {
		return nil, bye
	}
	return nil, s.rooms.PlaceResumer(hello)
}
