package room

import (
	"crypto/subtle"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/room/session"
)

// A Seat is what lasts of a member, whatever becomes of their connection. It is plain data.
type Seat struct {
	Player   wire.PlayerID // 0 for a spectator
	Name     string
	Token    string // resumes the seat
	Subject  string // the join token's sub, which other players never see; or empty
	Skin     int
	Ready    bool
	Entered  bool   // a connection of theirs has sent an input
	Taken    uint32 // requests so far
	JoinedAt uint32 // the last line of chat before they came
	// ByName says that release 2 gave the seat to a client that has since had to forget its token.
	ByName bool `json:",omitempty"`
}

// ResumedBy says whether a resume token is this seat's.
func (s *Seat) ResumedBy(token string) bool {
	return s.Player != 0 && subtle.ConstantTimeCompare([]byte(s.Token), []byte(token)) == 1
}

// A member is a player or a spectator. A player outlives their connections.
type member struct {
	Seat
	presence
	keyboard
	session  *session.Session // nil while there is no connection
	feed     session.Feed
	greeted  time.Time // when the hello of their last connection came
	lastSent time.Time // their last snapshot
	chat     *rate.Limiter
	lead     int // how many ticks early their last input came

	done    bool      // in this turn of lockstep
	taps    wire.Keys // for its first tick
	awaited bool      // they were in the room when it was stored, and are not back yet

	respawning bool    // as last announced
	fallbacks  *[]byte // as last told on this connection
}

func newMember(seat Seat, seq uint16) *member {
	return &member{Seat: seat, keyboard: keyboard{seq: seq}, chat: rate.NewLimiter(1, 5)}
}

// reconnect ends the member's connection, if they still have one, and readies them for the next.
func (m *member) reconnect(world *game.World) {
	if m.session != nil {
		m.session.Finish(proto.Byef(wire.ReasonReplaced, "your seat was resumed on another connection"))
	}
	m.keyboard = keyboard{seq: m.seq}
	m.press(world, wire.Input{Keys: wire.Cancel})
	m.feed.Connect()
}

func (m *member) send(data []byte) {
	if m.session != nil {
		m.session.Send(data)
	}
}

// press gives the member's ship this input.
func (m *member) press(world *game.World, in wire.Input) {
	_ = world.ApplyInput(m.Player, in, m.seq) // a spectator is not found
}

func (m *member) setReleased(world *game.World, released bool) {
	if m.released != released {
		m.released = released
		m.press(world, m.held())
	}
}
