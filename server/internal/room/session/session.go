// Package session is the server's end of one client's connection, for rooms
// and for the replay viewer: it reads within limits, answers pings, gathers
// inputs and sends the published state.
package session

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// floodSeconds is how many seconds' worth of datagrams over the rate end a connection.
const floodSeconds = 5

// A Session reads and checks messages on its own goroutines, so that what a
// peer sends costs its owner nothing until it is known to be good.
type Session struct {
	Conn   Conn
	limits Limits
	inputs inputBuffer
	rate   *rate.Limiter
	// skew is the game time that lockstep has run, by which the rate limits'
	// clock is put forward.
	skew     atomic.Int64
	finished atomic.Bool
	pinged   atomic.Bool
}

// New returns a session whose client numbers its key changes on from seq.
func New(conn Conn, limits Limits, seq uint16) *Session {
	s := &Session{Conn: conn, limits: limits, rate: rate.NewLimiter(rate.Limit(limits.MessageRate), limits.MessageRate)}
	s.inputs.newest = seq
	return s
}

// Advance puts the rate limits' clock forward.
func (s *Session) Advance(d time.Duration) { s.skew.Add(int64(d)) }

// LimitTime returns what the rate limits' clock shows at now.
func (s *Session) LimitTime(now time.Time) time.Time { return now.Add(time.Duration(s.skew.Load())) }

// Collect returns what inputs have brought since the last call, or nil if none
// came. The result is valid until the next call.
func (s *Session) Collect() *Inputs { return s.inputs.take() }

// Pinged says whether a ping has come since the last call.
func (s *Session) Pinged() bool { return s.pinged.Swap(false) }

// Send queues an encoded stream message, and ends a connection that has left too much unread.
func (s *Session) Send(data []byte) {
	if s.Conn.Send(data) {
		s.limits.Metrics.Count(stats.BytesSent, len(data))
	} else {
		s.Finish(proto.Byef(wire.ReasonSlow, "you are not reading what the server sends"))
	}
}

// Finish ends the connection with a reason.
func (s *Session) Finish(bye *proto.Bye) {
	s.finished.Store(true)
	s.limits.Refuse(s.Conn, bye)
}

// Redirect ends the connection so that the client resumes: at another node, or
// here if to is nil.
func (s *Session) Redirect(to *proto.Redirect) {
	s.finished.Store(true)
	if to == nil {
		s.Conn.Close("resume on a new connection")
		return
	}
	s.Conn.Finish(proto.Marshal(to), "the room has moved")
}

// Release ends the connection of a client that has asked to leave.
func (s *Session) Release() {
	s.finished.Store(true)
	s.Conn.Finish(proto.Marshal(proto.Byef(proto.ByeLeft, "you have left the room")), "left")
}

// Serve reads the connection, and returns when it has closed. It passes each
// stream message to request, which says whether it knows that type, and may keep
// it unless it is an Input or a Snapshot. After the last it calls ended: final
// means that the client left or was sent away, and so will not resume.
func (s *Session) Serve(request func(proto.Message) (known bool), ended func(final bool)) {
	var reading sync.WaitGroup
	reading.Go(s.readDatagrams)

	err := s.readStream(request)
	if bye, ok := errors.AsType[*proto.Bye](err); ok {
		s.Finish(bye)
	}
	ended(s.Conn.IsLeave(err) || s.finished.Load())
	if !s.finished.Load() {
		s.Conn.Close("")
	}
	<-s.Conn.Context().Done()
	reading.Wait()
}

func (s *Session) readStream(request func(proto.Message) bool) error {
	for decoder := proto.NewDecoder(); !s.finished.Load(); {
		m, err := s.limits.read(s.Conn, decoder)
		if err != nil {
			return err
		}
		if !s.rate.AllowN(s.LimitTime(time.Now()), 1) {
			return s.flood()
		}
		if !request(m) {
			s.limits.Metrics.Drop(stats.DropUnknown)
		}
	}
	return nil
}

func (s *Session) flood() *proto.Bye {
	return proto.Byef(wire.ReasonFlood, "you sent more than %d messages a second", s.limits.MessageRate)
}

func (s *Session) readDatagrams() {
	counters, decoder := s.limits.Metrics, proto.NewDecoder()
	excess := rate.NewLimiter(rate.Limit(s.limits.MessageRate)/floodSeconds, floodSeconds*s.limits.MessageRate)
	for !s.finished.Load() {
		data, err := s.Conn.ReadDatagram()
		if err != nil {
			return
		}
		now := time.Now()
		counters.Count(stats.BytesReceived, len(data))
		switch {
		case !s.rate.AllowN(s.LimitTime(now), 1):
			counters.Drop(stats.DropRate)
			if !excess.AllowN(now, 1) {
				s.Finish(s.flood())
			}
		case len(data) > proto.MaxDatagram:
			counters.Drop(stats.DropTooLarge)
		default:
			s.onDatagram(decoder, data, now)
		}
	}
}

func (s *Session) onDatagram(decoder *proto.Decoder, data []byte, now time.Time) {
	counters := s.limits.Metrics
	m, err := decoder.Decode(data)
	switch m := m.(type) {
	case *proto.Input:
		if s.inputs.add(m, now) > 0 {
			counters.Drop(stats.DropBacklog)
		}
	case *proto.Ping:
		s.pinged.Store(true)
		s.Conn.Reply(proto.Marshal(&proto.Pong{Stamp: m.Stamp}))
	default:
		if err != nil {
			counters.Drop(stats.DropMalformed)
		} else {
			counters.Drop(stats.DropUnknown)
		}
	}
}
