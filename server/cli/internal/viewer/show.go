package viewer

import (
	"context"
	"errors"
	"time"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/replay"
)

// Rates of playback, in percent.
const (
	minRate    = 25
	normalRate = 100
	maxRate    = 800
)

// A show is one connection's run through the replay.
type show struct {
	Options
	conn   *transport.Conn
	length int // the last tick that can be shown

	playback *replay.Playback
	paused   bool
	rate     int
	owed     int // hundredths of a tick
	seekTo   int // in the next cycle, unless it is -1
	warned   bool

	match     uint32
	publisher *delta.Publisher
	feed      delta.Feed
	mode      wire.Mode // as last published
	room      []byte    // the last Room message
	slow      bool      // the connection's stream is full
}

func newShow(o Options, conn *transport.Conn) *show {
	info := o.Replay.Info()
	s := &show{Options: o, conn: conn, length: info.Ticks, rate: normalRate}
	if info.Crashed { // the last tick has no end to show
		s.length = max(s.length-1, 0)
	}
	return s
}

// run shows the replay until the connection ends, or there is a reason to end it.
func (s *show) run(version int) *proto.Bye {
	ctx, stop := context.WithCancel(s.conn.Context())
	defer stop()
	inbox := make(chan func())
	go s.read(ctx, inbox, s.conn.ReadDatagram)
	go func() {
		s.read(ctx, inbox, func() ([]byte, error) { return s.conn.ReadMessage(maxMessage) })
		stop()
	}()

	s.send(&proto.Welcome{Version: version, Room: "REPLAY", Name: "Viewer", Step: proto.Step, Replay: true})
	cycle := time.NewTicker(proto.Step)
	defer cycle.Stop()
	for !s.slow {
		select {
		case <-ctx.Done():
			return nil
		case work := <-inbox:
			work()
		case <-cycle.C:
			if err := s.cycle(ctx); err != nil {
				return proto.Byef(wire.ReasonCrash, "the replay cannot go on: %v", err)
			}
		}
	}
	return proto.Byef(wire.ReasonSlow, "you are not reading what the server sends")
}

// read has the show's goroutine handle each message, before it decodes the next
// into the same memory.
func (s *show) read(ctx context.Context, inbox chan<- func(), next func() ([]byte, error)) {
	decoder, handled := proto.NewDecoder(), make(chan struct{})
	for {
		data, err := next()
		if err != nil {
			return
		}
		m, err := decoder.Decode(data)
		if err != nil {
			continue
		}
		select {
		case inbox <- func() { s.handle(m); handled <- struct{}{} }:
			<-handled
		case <-ctx.Done():
			return
		}
	}
}

func (s *show) handle(message proto.Message) {
	switch m := message.(type) {
	case *proto.Pause:
		if s.paused = m.On; !m.On && s.seekTo < 0 && s.playback.Ticks() == s.length {
			s.seekTo = 0
		}
	case *proto.Speed:
		s.rate = min(max(m.Percent, minRate), maxRate)
	case *proto.Seek:
		s.seekTo = int(min(m.Tick, uint32(s.length)))
	case *proto.Resync:
		s.feed.Resync()
	case *proto.Input:
		if s.publisher != nil && m.Match == s.match {
			s.feed.Ack(&m.Ack)
		}
	case *proto.Ping:
		s.conn.Post(proto.Marshal(&proto.Pong{Stamp: m.Stamp}))
	}
}

func (s *show) cycle(ctx context.Context) error {
	if s.seekTo >= 0 {
		if err := s.seek(ctx); err != nil {
			return err
		}
	} else if !s.paused {
		for s.owed += proto.TicksPerCycle * s.rate; s.owed >= normalRate && s.playback.Ticks() < s.length; s.owed -= normalRate {
			if err := s.step(); err != nil {
				return err
			}
			s.addEvents()
		}
	}
	if s.playback.Ticks() == s.length {
		s.owed = 0
	}
	s.publish()
	return nil
}

// seek runs to the wanted tick: from the start, if that tick has passed.
func (s *show) seek(ctx context.Context) (err error) {
	if s.playback == nil || s.playback.Ticks() > s.seekTo {
		if s.playback, err = s.Replay.Play(s.Plugins...); err != nil {
			return err
		}
	}
	for err == nil && ctx.Err() == nil && s.playback.Ticks() < s.seekTo {
		err = s.step()
	}
	s.seekTo = -1
	s.newMatch()
	return err
}

// step runs a tick. A match that differs is still shown, with a warning.
func (s *show) step() error {
	err := s.playback.Step()
	if _, differs := errors.AsType[*replay.MismatchError](err); !differs {
		return err
	}
	if !s.warned {
		s.warned = true
		s.send(&proto.Notice{Code: proto.NoticeDenied, Text: "This is not what was played: " + err.Error() + "."})
	}
	return nil
}
