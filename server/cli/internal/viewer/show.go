package viewer

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/room/session"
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
	session *session.Session
	length  int // the last tick that can be shown

	frames   *replay.KeyFrames
	playback *replay.Playback
	paused   bool
	rate     int
	owed     int   // hundredths of a tick
	seek     *seek // nil unless one is under way
	warned   bool

	match     uint32
	ended     uint32 // the last match whose standings were sent
	publisher *delta.Publisher
	feed      session.Feed
	frame     session.Frame
	mode      wire.Mode // as last published
	room      []byte    // the last Room message
}

func newShow(o Options, frames *replay.KeyFrames, client *session.Session) *show {
	info := o.Replay.Info()
	s := &show{Options: o, frames: frames, session: client, length: info.Ticks, rate: normalRate}
	if info.Crashed { // the last tick has no end to show
		s.length = max(s.length-1, 0)
	}
	s.seekTo(0)
	return s
}

// serve shows the replay until the connection has closed.
func (s *show) serve(hello *proto.Hello) {
	s.feed.Connect()
	ctx, stop := context.WithCancel(context.Background())
	requests := make(chan proto.Message, messageRate)
	var showing sync.WaitGroup
	s.send(&proto.Welcome{Version: hello.Version(), Room: "REPLAY", Name: "Viewer", Step: proto.Step, Replay: true})
	showing.Go(func() {
		defer stop()
		s.run(ctx, requests)
	})
	s.session.Serve(func(m proto.Message) (known bool) {
		switch m.(type) {
		case *proto.Pause, *proto.Speed, *proto.Seek, *proto.Resync:
			select {
			case requests <- m:
			case <-ctx.Done():
			}
			return true
		}
		return false
	}, func(bool) { stop() })
	showing.Wait()
}

func (s *show) run(ctx context.Context, requests <-chan proto.Message) {
	cycle := time.NewTicker(proto.Step)
	defer cycle.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-requests:
			s.handle(m)
		case <-cycle.C:
			for range len(requests) { // so that no slice is spent on a seek that has been replaced
				s.handle(<-requests)
			}
			// A slice of a seek is longer than a cycle, so the next follows at once.
			if err := s.cycle(); err != nil {
				s.session.Finish(proto.Byef(wire.ReasonCrash, "the replay cannot go on: %v", err))
				return
			}
		}
	}
}

func (s *show) handle(message proto.Message) {
	switch m := message.(type) {
	case *proto.Pause:
		s.paused = m.On
		if !m.On && s.seek == nil && s.playback.Ticks() == s.length {
			s.seekTo(0)
		}
	case *proto.Speed:
		s.rate = min(max(m.Percent, minRate), maxRate)
	case *proto.Seek:
		s.seekTo(int(min(m.Tick, math.MaxInt32)))
	case *proto.Resync:
		s.feed.Ask()
	}
}

func (s *show) cycle() error {
	if in := s.session.Collect(); in != nil && s.publisher != nil && in.Match == s.match {
		s.feed.Ack(&in.Ack)
	}
	if s.seek != nil {
		return s.seekOn()
	}
	if !s.paused {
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

// step runs a tick. A match that differs is still shown, with a warning.
func (s *show) step() error {
	err := s.playback.Step()
	if _, differs := errors.AsType[*replay.MismatchError](err); !differs {
		return err
	}
	s.warn(err)
	return nil
}

// warn tells of the first mismatch, which may be nil.
func (s *show) warn(err error) {
	if err != nil && !s.warned {
		s.warned = true
		s.send(&proto.Notice{Code: proto.NoticeDenied, Text: "This is not what was played: " + err.Error() + "."})
	}
}
