package room

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
	"github.com/sortie-engine/sortie/server/internal/room/session"
)

// Full is the refusal of a room with no free seat.
func Full(code string) *proto.Bye { return proto.Byef(wire.ReasonRoomFull, "room %s is full", code) }

// NotHeld is the refusal of a resume token.
func NotHeld() *proto.Bye {
	return proto.Byef(wire.ReasonResume, "your seat is no longer held; join again")
}

// Join gives a new player a seat, or a spectator a view. hello has been checked.
func (r *Room) Join(conn session.Conn, hello *proto.Hello, subject string) (*Client, *proto.Bye) {
	return r.admit(conn, hello, func() (*member, *proto.Bye) {
		var id wire.PlayerID
		if !hello.Spectate {
			id = r.match.vacancies.fill(r.match.world, r.match.ruleset.catalogue.Seats, hello.Room == "" && r.modes.running())
			if id == 0 {
				return nil, Full(r.Code)
			}
		}
		// Keys are numbered from the first tick, so that tests of one wrap cover the other.
		m := r.seats.add(r.match.world, id, hello, uint16(r.shared.Game.FirstTick))
		m.JoinedAt = r.chat.lineAt(hello.ChatMark)
		m.Subject = subject
		m.feed.Connect()
		m.feed.Start(r.match.publication.Publisher)
		r.match.recording.name(m.Seat)
		r.shared.Metrics.Count(stats.Joins, 1)
		r.log.Debug("joined", "player", m.Player, "name", m.Name)
		return m, nil
	})
}

// Resume moves the seat that hello's token names to a new connection. That
// costs a whole state, so it waits until the seat is allowed one.
func (r *Room) Resume(conn session.Conn, hello *proto.Hello) (*Client, *proto.Bye) {
	return r.resume(conn, hello, func() *member { return r.seats.byToken(hello.ResumeToken) })
}

func (r *Room) resume(conn session.Conn, hello *proto.Hello, find func() *member) (*Client, *proto.Bye) {
	for {
		var wait time.Duration
		c, bye := r.admit(conn, hello, func() (*member, *proto.Bye) {
			m := find()
			if m == nil {
				return nil, NotHeld()
			}
			if hello.Arrived.Before(m.greeted) { // it was held up, and its client has tried again since
				return nil, overtaken
			}
			wait = m.feed.Grant(time.Now())
			if wait > 0 {
				return nil, tooSoon
			}
			m.reconnect(r.match.world)
			r.shared.Metrics.Count(stats.Resumes, 1)
			return m, nil
		})
		if bye != tooSoon {
			return c, bye
		}
		select {
		case <-time.After(wait):
		case <-conn.Context().Done():
			return nil, bye
		}
	}
}

var (
	tooSoon   = proto.Byef(wire.ReasonTryAgain, "a seat can be resumed once a second")
	overtaken = proto.Byef(wire.ReasonReplaced, "your seat was resumed on a later connection")
)

// admit runs find on the room's goroutine, and welcomes the member that it returns.
func (r *Room) admit(conn session.Conn, hello *proto.Hello, find func() (*member, *proto.Bye)) (*Client, *proto.Bye) {
	c := &Client{room: r}
	answer := make(chan *proto.Bye, 1)
	r.post(func() {
		m, bye := find()
		if bye == nil {
			c.member, c.session = m, session.New(conn, r.shared.Limits(), m.seq)
			c.welcome(hello)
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

func (c *Client) welcome(hello *proto.Hello) {
	r, m := c.room, c.member
	m.session, m.presence, m.fallbacks = c.session, presence{heard: time.Now()}, nil
	m.ByName, m.greeted = false, hello.Arrived
	welcome := &proto.Welcome{
		Version: hello.Version(), Room: r.Code, Player: m.Player, Name: m.Name, ResumeToken: m.Token,
		Step: proto.Step, Hold: holdFor, Lockstep: r.Lockstep, Seq: m.seq, Taken: m.Taken,
	}
	if m.Player == 0 {
		welcome.ChatMark = r.chat.mark(m.JoinedAt)
	}
	m.send(proto.Marshal(welcome))
	m.send(r.match.publication.MatchMessage)
	for _, line := range r.chat.since(m.JoinedAt) {
		m.send(proto.Marshal(&line))
	}
	if r.shared.Develop {
		m.send(proto.Marshal(&r.tools.announced))
	}
	if r.modes.Draining {
		m.send(proto.Marshal(drainNotice))
	}
	r.out.markDirty()
}
