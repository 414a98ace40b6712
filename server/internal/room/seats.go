package room

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// seats is who is in a room. It keeps a world's players in step with them.
type seats struct {
	members []*member // longest seated first
}

// add seats a newcomer, or returns nil if the world is full.
func (s *seats) add(world *game.World, hello *proto.Hello, seq uint16) *member {
	seat := Seat{Name: hello.Name, Skin: max(hello.Skin, 1)}
	if !hello.Spectate {
		seat.Endpoint, seat.Token = s.freeEndpoint(), rand.Text()
		var err error
		seat.Player, err = world.AddPlayer(seat.Endpoint)
		if errors.Is(err, game.ErrFull) {
			return nil
		}
		_ = world.SetSkin(seat.Player, seat.Skin) // the player exists and the skin is checked
	}
	switch {
	case seat.Name != "":
	case hello.Spectate:
		seat.Name = "Spectator"
	default:
		seat.Name = fmt.Sprint("Pilot ", seat.Player)
	}
	m := newMember(seat, seq)
	s.members = append(s.members, m)
	return m
}

func (s *seats) freeEndpoint() (free game.Endpoint) {
	for _, m := range s.members {
		free = max(free, m.Endpoint)
	}
	return free + 1
}

func (s *seats) remove(world *game.World, m *member) {
	s.members = slices.DeleteFunc(s.members, func(o *member) bool { return o == m })
	if m.Player != 0 {
		_ = world.RemovePlayer(m.Player) // not found if a new match had no seat for them
	}
}

// moveTo puts every player in a fresh world, and returns those who do not fit.
func (s *seats) moveTo(world *game.World) (unseated []*member) {
	for _, m := range s.members {
		m.retime(world.Tick())
		if m.Player == 0 {
			continue
		}
		if world.AddPlayerAs(m.Endpoint, m.Player) != nil {
			unseated = append(unseated, m)
			continue
		}
		_ = world.SetSkin(m.Player, m.Skin) // the player exists and the skin is checked
		m.press(world, m.held())
	}
	return unseated
}

// byToken returns the player whose seat a token resumes, or nil.
func (s *seats) byToken(token string) *member {
	for _, m := range s.members {
		if m.Player != 0 && subtle.ConstantTimeCompare([]byte(m.Token), []byte(token)) == 1 {
			return m
		}
	}
	return nil
}

// host returns the player who has been seated longest.
func (s *seats) host() wire.PlayerID {
	for _, m := range s.members {
		if m.Player != 0 {
			return m.Player
		}
	}
	return 0
}

// count divides the players who are present by a test.
func (s *seats) count(test func(*member) bool) (yes, no int) {
	for _, m := range s.members {
		switch {
		case m.Player == 0 || m.away():
		case test(m):
			yes++
		default:
			no++
		}
	}
	return yes, no
}

// describe fills in who is in the room.
func (s *seats) describe(message *proto.Room) {
	message.Host = s.host()
	for _, m := range s.members {
		if m.Player == 0 {
			message.Spectators++
		} else {
			message.Seats = append(message.Seats, wire.Seat{Player: m.Player, Name: m.Name, Skin: m.Skin, Ready: m.Ready, Away: m.away()})
		}
	}
}

func (s *seats) sendAll(message proto.Message) {
	data := proto.Marshal(message)
	for _, m := range s.members {
		m.send(data)
	}
}
