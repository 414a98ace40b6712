package viewer

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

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

// A watcher is one connection's run through the replay.
type watcher struct {
	Options
	session *session.Session
	length  int // the last tick that can be shown

	frames   *replay.KeyFrames
	playback *replay.Playback
	paused   bool
	rate     int
	due      int   // hundredths of a tick that are yet to be run
	seek     *seek // nil unless one is under way
	warned   bool

	match       uint32
	ended       uint32 // the last match whose standings were sent
	publication *session.Publication
	feed        session.Feed
	room        []byte // the last Room message
}

func newWatcher(o Options, frames *replay.KeyFrames, client *session.Session) *watcher {
	info := o.Replay.Info()
	w := &watcher{Options: o, frames: frames, session: client, length: info.Ticks, rate: normalRate}
	if info.Crashed { // the last tick has no end to show
		w.length = max(w.length-1, 0)
	}
	w.seekTo(0)
	return w
}

// serve shows the replay until the connection has closed.
func (w *watcher) serve(hello *proto.Hello) {
	w.feed.Connect()
	ctx, stop := context.WithCancel(context.Background())
	requests := make(chan proto.Message, messageRate)
	var showing sync.WaitGroup
	w.send(&proto.Welcome{Version: hello.Version(), Room: "REPLAY", Name: "Viewer", Step: proto.Step, Replay: true})
	showing.Go(func() {
		defer stop()
		w.run(ctx, requests)
	})
	w.session.Serve(func(m proto.Message) (known bool) {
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

func (w *watcher) run(ctx context.Context, requests <-chan proto.Message) {
	cycle := time.NewTicker(proto.Step)
	defer cycle.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-requests:
			w.handle(m)
		case <-cycle.C:
			for range len(requests) { // so that no slice is spent on a seek that has been replaced
				w.handle(<-requests)
			}
			// A slice of a seek is longer than a cycle, so the next follows at once.
			if err := w.cycle(); err != nil {
				w.session.Finish(proto.Byef(wire.ReasonCrash, "the replay cannot go on: %v", err))
				return
			}
		}
	}
}

func (w *watcher) handle(message proto.Message) {
	switch m := message.(type) {
	case *proto.Pause:
		w.paused = m.On
		if !m.On && w.seek == nil && w.playback.Ticks() == w.length {
			w.seekTo(0)
		}
	case *proto.Speed:
		w.rate = min(max(m.Percent, minRate), maxRate)
	case *proto.Seek:
		w.seekTo(int(min(m.Tick, math.MaxInt32)))
	case *proto.Resync:
		w.feed.Ask()
	}
}

func (w *watcher) cycle() error {
	if in := w.session.Collect(); in != nil && w.publication != nil {
		w.publication.Ack(&w.feed, in)
	}
	if w.seek != nil {
		return w.continueSeek()
	}
	if !w.paused {
		for w.due += proto.TicksPerCycle * w.rate; w.due >= normalRate && w.playback.Ticks() < w.length; w.due -= normalRate {
			if err := w.step(); err != nil {
				return err
			}
			w.publication.AddTick()
		}
	}
	if w.playback.Ticks() == w.length {
		w.due = 0
	}
	w.publish()
	return nil
}

// step runs a tick. A match that differs is still shown, with a warning.
func (w *watcher) step() error {
	err := w.playback.Step()
	if _, differs := errors.AsType[*replay.MismatchError](err); !differs {
		return err
	}
	w.warn(err)
	return nil
}

// warn tells of the first mismatch, which may be nil.
func (w *watcher) warn(err error) {
	if err != nil && !w.warned {
		w.warned = true
		w.send(&proto.Notice{Code: proto.NoticeDenied, Text: "This is not what was played: " + err.Error() + "."})
	}
}
