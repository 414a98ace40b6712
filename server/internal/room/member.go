package room

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// What silence costs a player.
const (
	neutralAfter = time.Second
	awayAfter    = 2 * time.Second
	holdFor      = 20 * time.Second // after counting as away
)

// A member is a player or a spectator. A player outlives their connections.
type member struct {
	player   wire.PlayerID // 0 for a spectator
	endpoint game.Endpoint
	name     string
	token    string // resumes the seat
	skin     int
	client   *Client // nil while there is no connection
	feed     delta.Feed
	served   time.Time // their last snapshot
	chat     *rate.Limiter
	resync   bool      // they have asked for a state
	resynced time.Time // when that was last granted

	entered   bool      // a connection of theirs has sent an input
	heard     time.Time // the last one
	awaySince time.Time // zero while present
	neutral   bool      // their keys are let go of, for silence

	keys  wire.Keys
	seq   uint16   // of the change that set keys
	queue []change // yet to be applied
	lead  int

	ready, done, fire bool
}

func (m *member) away() bool { return !m.awaySince.IsZero() }

// held returns the keys that are in force.
func (m *member) held() wire.Keys {
	if m.neutral {
		return 0
	}
	return m.keys
}

// Join gives a new player a seat, or a spectator a view. hello has been checked.
func (r *Room) Join(conn *transport.Conn, hello *proto.Hello) (*Client, *proto.Bye) {
	return r.admit(conn, hello, func() (*member, *proto.Bye) {
		m := &member{name: hello.Name, skin: max(hello.Skin, 1), chat: rate.NewLimiter(1, 5)}
		m.seq = uint16(r.shared.Game.FirstTick) // so that tests of one wrap cover the other
		if !hello.Spectate {
			r.endpoints++
			m.endpoint, m.token = r.endpoints, rand.Text()
			var err error
			if m.player, err = r.world.AddPlayer(m.endpoint); errors.Is(err, game.ErrFull) {
				return nil, Full(r.Code)
			}
			_ = r.world.SetSkin(m.player, m.skin) // the player exists and the skin is checked
		}
		switch {
		case m.name != "":
		case hello.Spectate:
			m.name = "Spectator"
		default:
			m.name = fmt.Sprint("Pilot ", m.player)
		}
		m.feed.Start(r.publisher)
		r.members = append(r.members, m)
		r.recordName(m)
		r.shared.Metrics.Joins.Inc()
		r.log.Debug("joined", "player", m.player, "name", m.name)
		return m, nil
	})
}

// Full is the refusal of a room with no free seat.
func Full(code string) *proto.Bye { return proto.Byef(wire.ReasonRoomFull, "room %s is full", code) }

// NotHeld is the refusal of a resume token.
func NotHeld() *proto.Bye {
	return proto.Byef(wire.ReasonResume, "your seat is no longer held; join again")
}

// Resume moves the seat that hello's token names to a new connection.
func (r *Room) Resume(conn *transport.Conn, hello *proto.Hello) (*Client, *proto.Bye) {
	return r.admit(conn, hello, func() (*member, *proto.Bye) {
		for _, m := range r.members {
			if m.player != 0 && subtle.ConstantTimeCompare([]byte(m.token), []byte(hello.ResumeToken)) == 1 {
				if m.client != nil {
					m.client.Finish(proto.Byef(wire.ReasonReplaced, "your seat was resumed on another connection"))
				}
				m.keys, m.queue = 0, nil
				r.press(m, 0)
				m.feed.Reconnect()
				r.shared.Metrics.Resumes.Inc()
				return m, nil
			}
		}
		return nil, NotHeld()
	})
}

// admit runs find on the room's goroutine, and welcomes the member that it returns.
func (r *Room) admit(conn *transport.Conn, hello *proto.Hello, find func() (*member, *proto.Bye)) (*Client, *proto.Bye) {
	c := newClient(r, conn)
	answer := make(chan *proto.Bye, 1)
	r.post(func() {
		m, bye := find()
		if bye == nil {
			c.member, c.received = m, m.seq
			m.client, m.heard, m.awaySince, m.neutral = c, time.Now(), time.Time{}, false
			r.send(m, proto.Marshal(&proto.Welcome{
				Version: hello.Version(), Room: r.Code, Player: m.player, Name: m.name, ResumeToken: m.token,
				Step: proto.Step, Hold: holdFor, Lockstep: r.Lockstep, Seq: m.seq,
			}))
			r.send(m, r.greeting)
			r.touch()
		}
		answer <- bye
	})
	select {
	case bye := <-answer:
		return c, bye
	case <-r.ctx.Done():
		return nil, r.why()
	}
}

// disconnect deals with the end of a connection. One that its member has
// already replaced does not count.
func (r *Room) disconnect(c *Client, leave bool) {
	m := c.member
	if m.client != c {
		return
	}
	r.collect(m)
	m.client = nil
	if leave || m.player == 0 || !m.entered {
		r.dismiss(m, nil)
	} else if !m.away() {
		m.awaySince = time.Now()
		r.setNeutral(m, true)
		r.touch()
	}
}

// dismiss takes away a member's place, and says bye if there is one to say.
func (r *Room) dismiss(m *member, bye *proto.Bye) {
	if m.client != nil && bye != nil {
		m.client.Finish(bye)
	}
	m.client = nil
	r.members = slices.DeleteFunc(r.members, func(o *member) bool { return o == m })
	if m.player != 0 {
		_ = r.world.RemovePlayer(m.player) // not found if the new match had no seat for them
	}
	r.log.Debug("left", "player", m.player, "name", m.name)
	r.touch()
	r.Left(m.player == 0)
}

// checkSilence lets go of silent players' keys, then counts them away, and in
// the end gives up their seats.
func (r *Room) checkSilence(now time.Time) {
	for i := len(r.members) - 1; i >= 0; i-- {
		m := r.members[i]
		silence := now.Sub(m.heard)
		if m.client != nil {
			r.setNeutral(m, silence >= neutralAfter)
			if away := silence >= awayAfter; away != m.away() {
				m.awaySince, r.changed = time.Time{}, true
				if away {
					m.awaySince = m.heard.Add(awayAfter)
				}
			}
		}
		if m.away() && now.Sub(m.awaySince) >= holdFor {
			r.dismiss(m, proto.Byef(wire.ReasonTimeout, "you were silent for too long, and lost your place"))
		}
	}
}

func (r *Room) setNeutral(m *member, neutral bool) {
	if m.neutral != neutral {
		m.neutral = neutral
		r.press(m, m.held())
	}
}
