package room

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

// floodSeconds is how many seconds' worth of datagrams over the rate end a connection.
const floodSeconds = 5

// A Client is one connection to a room. It reads and checks messages on its
// own goroutines, so that what a peer sends costs the room nothing until it
// is known to be good.
type Client struct {
	room   *Room
	conn   *transport.Conn
	member *member // belongs to the room's goroutine
	inputs
	rate *rate.Limiter
	// skew is the game time that lockstep has run, by which the rate limits'
	// clock is put forward.
	skew     atomic.Int64
	finished atomic.Bool
}

func newClient(r *Room, conn *transport.Conn) *Client {
	n := r.shared.MessageRate
	return &Client{room: r, conn: conn, rate: rate.NewLimiter(rate.Limit(n), n)}
}

func (c *Client) limitTime(now time.Time) time.Time { return now.Add(time.Duration(c.skew.Load())) }

// Finish ends the connection with a reason.
func (c *Client) Finish(bye *proto.Bye) {
	c.finished.Store(true)
	c.room.shared.Refuse(c.conn, bye)
}

// Refuse ends any connection with a reason, and counts it.
func (s *Shared) Refuse(conn *transport.Conn, bye *proto.Bye) {
	if conn.Finish(proto.Marshal(bye), bye.Text) {
		s.Metrics.Refuse(bye.Code)
		s.Log.Debug("refused", "address", conn.RemoteAddr().String(), "reason", bye.Code, "text", bye.Text)
	}
}

// Read reads and decodes one stream message. If the peer is at fault the error
// is a *proto.Bye.
func (s *Shared) Read(conn *transport.Conn, decoder *proto.Decoder) (proto.Message, error) {
	data, err := conn.ReadMessage(s.MessageSize)
	if _, ok := errors.AsType[*transport.TooLargeError](err); ok {
		return nil, proto.Byef(wire.ReasonTooLarge, "%v", err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, proto.Byef(wire.ReasonMalformed, "the stream ends inside a message")
	}
	if err != nil {
		return nil, err
	}
	s.Metrics.BytesReceived.Add(float64(len(data)))
	m, err := decoder.Decode(data)
	if err != nil {
		return nil, proto.Byef(wire.ReasonMalformed, "%v", err)
	}
	return m, nil
}

// Serve reads the connection until it ends.
func (c *Client) Serve() {
	r := c.room
	defer context.AfterFunc(r.ctx, func() { c.Finish(r.why()) })()
	var reading sync.WaitGroup
	reading.Go(c.readDatagrams)

	err := c.readStream()
	if bye, ok := errors.AsType[*proto.Bye](err); ok {
		c.Finish(bye)
	}
	leave := transport.IsLeave(err) || c.finished.Load()
	r.post(func() { r.disconnect(c, leave) })
	if !c.finished.Load() {
		c.conn.Close("")
	}
	<-c.conn.Context().Done()
	reading.Wait()
}

func (c *Client) readStream() error {
	for decoder := proto.NewDecoder(); !c.finished.Load(); {
		m, err := c.room.shared.Read(c.conn, decoder)
		if err != nil {
			return err
		}
		if !c.rate.AllowN(c.limitTime(time.Now()), 1) {
			return c.flood()
		}
		switch m.(type) {
		case *proto.Ready, *proto.Pause, *proto.Speed, *proto.Skin, *proto.Say, *proto.Done, *proto.Resync:
			c.room.post(func() { c.room.request(c, m) })
		default:
			c.room.shared.Metrics.Drop(metrics.DropUnknown)
		}
	}
	return nil
}

func (c *Client) flood() *proto.Bye {
	return proto.Byef(wire.ReasonFlood, "you sent more than %d messages a second", c.room.shared.MessageRate)
}

func (c *Client) readDatagrams() {
	shared, decoder := c.room.shared, proto.NewDecoder()
	excess := rate.NewLimiter(rate.Limit(shared.MessageRate)/floodSeconds, floodSeconds*shared.MessageRate)
	for !c.finished.Load() {
		data, err := c.conn.ReadDatagram()
		if err != nil {
			return
		}
		now := time.Now()
		shared.Metrics.BytesReceived.Add(float64(len(data)))
		switch {
		case !c.rate.AllowN(c.limitTime(now), 1):
			shared.Metrics.Drop(metrics.DropRate)
			if !excess.AllowN(now, 1) {
				c.Finish(c.flood())
			}
		case len(data) > proto.MaxDatagram:
			shared.Metrics.Drop(metrics.DropTooLarge)
		default:
			c.onDatagram(decoder, data, now)
		}
	}
}

func (c *Client) onDatagram(decoder *proto.Decoder, data []byte, now time.Time) {
	counters := c.room.shared.Metrics
	m, err := decoder.Decode(data)
	switch m := m.(type) {
	case *proto.Input:
		if c.add(m, now) > 0 {
			counters.Drop(metrics.DropBacklog)
		}
	case *proto.Ping:
		c.conn.Reply(proto.Marshal(&proto.Pong{Stamp: m.Stamp}))
	default:
		if err != nil {
			counters.Drop(metrics.DropMalformed)
		} else {
			counters.Drop(metrics.DropUnknown)
		}
	}
}
