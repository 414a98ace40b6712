package server

import (
	"errors"
	"strings"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/front/token"
)

// check holds a newcomer's hello to the server's rules, and to their join token.
// It returns the token's subject if they want a seat.
func (s *Server) check(hello *proto.Hello) (subject string, bye *proto.Bye) {
	if c := &s.config; c.JoinKey != nil {
		grant, err := token.Check(c.JoinKey, c.TokenAudience, hello.JoinToken)
		if err == nil {
			err = keepToRoom(hello, grant.Room)
		}
		if err != nil {
			return "", proto.Byef(wire.ReasonToken, "%v", err)
		}
		hello.Name = nameFor(grant, c.Limits.NameLength)
		if !hello.Spectate {
			subject = grant.Subject
		}
	}
	if hello.Name != "" {
		if err := proto.CheckText(hello.Name, s.config.Limits.NameLength); err != nil {
			return "", proto.Byef(wire.ReasonBadName, "your name %v", err)
		}
	}
	if hello.Skin != 0 {
		if err := proto.CheckSkin(hello.Skin); err != nil {
			return "", proto.Byef(wire.ReasonMalformed, "%v", err)
		}
	}
	if !hello.Lockstep {
		hello.Seed = 0 // nobody picks the waves of a real-time match
	}
	return subject, nil
}

// nameFor returns the name that a token gives its player, who could not mend a
// bad one: its name cut to the limit, or else none. A subject may be private.
func nameFor(grant token.Grant, limit int) string {
	letters := []rune(strings.TrimSpace(grant.Name))
	name := strings.TrimSpace(string(letters[:min(len(letters), limit)]))
	if proto.CheckText(name, limit) != nil {
		return ""
	}
	return name
}

func keepToRoom(hello *proto.Hello, room string) error {
	if room == "" {
		return nil
	}
	code, err := proto.RoomCode(room)
	switch {
	case err != nil:
		return errors.New("the join token's room is not valid: " + err.Error())
	case hello.Room != "" && hello.Room != code:
		return errors.New("the join token is for another room")
	}
	hello.Room = code
	return nil
}
