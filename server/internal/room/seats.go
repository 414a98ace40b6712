package room

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// seats is who is in a room. It keeps a world's players in step with them.
type seats struct {
	members []*member // longest seated first
}

// add takes in a newcomer, whose ship is in the world already unless id is 0.
func (s *seats) add(world *game.World, id wire.PlayerID, hello *proto.Hello, seq uint16) *member {
	seat, fallback := Seat{Player: id}, "Spectator"
	if id != 0 {
		seat.Token, seat.Skin = rand.Text(), cmp.Or(hello.Skin, s.rarestSkin())
		fallback = proto.DefaultName(id)
		_ = world.SetSkin(id, seat.Skin) // the player exists and the skin is checked
	}
	seat.Name = s.freeName(hello.Name, fallback)
	m := newMember(seat, seq)
	s.members = append(s.members, m)
	return m
}

// rarestSkin returns the first of the skins that the fewest players have.
func (s *seats) rarestSkin() int {
	var worn [1 + proto.Skins]int
	for _, m := range s.members {
		worn[m.Skin]++ // a spectator's is 0
	}
	return 1 + slices.Index(worn[1:], slices.Min(worn[1:]))
}

// freeName returns a name that can be seen, numbered if another member has its like.
func (s *seats) freeName(requested, fallback string) string {
	if keyOf(requested).blank() {
		requested = fallback
	}
	requested = strings.Join(strings.Fields(requested), " ")
	var taken []nameKey
	for _, m := range s.members {
		if m.Player != 0 || !m.away() { // a spectator who is away comes back as a newcomer
			taken = append(taken, keyOf(m.Name))
		}
	}
	name := requested
	for n := 2; slices.ContainsFunc(taken, keyOf(name).like); n++ {
		name = fmt.Sprint(requested, " ", n)
	}
	return name
}

// name returns the name of a player, or "".
func (s *seats) name(id wire.PlayerID) string {
	for _, m := range s.members {
		if m.Player == id {
			return m.Name
		}
	}
	return ""
}

func (s *seats) remove(world *game.World, m *member) {
	s.members = slices.DeleteFunc(s.members, func(o *member) bool { return o == m })
	if m.Player != 0 {
		_ = world.RemovePlayer(m.Player) // not found if a new match had no seat for them
	}
}

// moveTo puts every player in a fresh world, which has a seat of each one's number.
func (s *seats) moveTo(world *game.World) {
	for _, m := range s.members {
		m.retime(world.Tick())
		if m.Player == 0 {
			continue
		}
		_ = world.AddPlayerAs(game.Endpoint(m.Player), m.Player)
		_ = world.SetSkin(m.Player, m.Skin) // the player exists and the skin is checked
		m.press(world, m.held())
	}
}

// byToken returns the player whose seat a token resumes, or nil.
func (s *seats) byToken(token string) *member {
	for _, m := range s.members {
		if m.ResumedBy(token) {
			return m
		}
	}
	return nil
}

// host returns the longest seated of the players who are present, or else of them all.
func (s *seats) host() (first wire.PlayerID) {
	for _, m := range s.members {
		if m.Player != 0 && !m.away() {
			return m.Player
		}
		first = cmp.Or(first, m.Player)
	}
	return first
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

// subject returns the sub of the player who has a number now, or "".
func (s *seats) subject(id wire.PlayerID) string {
	for _, m := range s.members {
		if m.Player == id {
			return m.Subject
		}
	}
	return ""
}
