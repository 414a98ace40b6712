package server

import (
	"errors"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/front/token"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// serve takes a connection from its hello to its end.
func (s *Server) serve(conn *transport.Conn) {
	var last proto.Message
	if hello, err := s.shared.Limits().ReadHello(conn, s.config.Limits.HelloTimeout); err == nil {
		var client *room.Client
		if client, last = s.admit(conn, hello); last == nil {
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
	if bye := s.check(hello); bye != nil {
		return nil, bye
	}
	l, answer := s.rooms.Place(hello)
	if answer != nil {
		return nil, answer
	}
	client, bye := l.Join(conn, hello, "")
	if bye != nil {
		s.rooms.Release(l, hello.Spectate)
		return nil, bye
	}
	return client, nil
}

// resume gives a player their seat again. The token is proof enough, and the
// seat is counted already.
func (s *Server) resume(conn *transport.Conn, hello *proto.Hello) (*room.Client, proto.Message) {
	if l := s.rooms.Find(hello.Room); l != nil {
		client, bye := l.Resume(conn, hello)
		if bye == nil {
			return client, nil
		}
		if bye.Code != wire.ReasonResume {
			return nil, bye
		}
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

// check holds a newcomer's hello to the server's rules, and to their join token.
func (s *Server) check(hello *proto.Hello) *proto.Bye {
	if key := s.config.JoinKey; key != nil {
		if err := applyToken(key, hello); err != nil {
			return proto.Byef(wire.ReasonToken, "%v", err)
		}
	}
	if hello.Name != "" {
		if err := proto.CheckText(hello.Name, s.config.Limits.NameLength); err != nil {
			return proto.Byef(wire.ReasonBadName, "your name %v", err)
		}
	}
	if hello.Skin != 0 {
		if err := proto.CheckSkin(hello.Skin); err != nil {
			return proto.Byef(wire.ReasonMalformed, "%v", err)
		}
	}
	if !hello.Lockstep {
		hello.Seed = 0 // nobody picks the waves of a real-time match
	}
	return nil
}

func applyToken(key []byte, hello *proto.Hello) error {
	grant, err := token.Check(key, hello.JoinToken)
	if err != nil {
		return err
	}
	hello.Name = grant.Name
	if grant.Room == "" {
		return nil
	}
	code, err := proto.RoomCode(grant.Room)
	switch {
	case err != nil:
		return errors.New("the join token's room is not valid: " + err.Error())
	case hello.Room != "" && hello.Room != code:
		return errors.New("the join token is for another room")
	}
	hello.Room = code
	return nil
}
