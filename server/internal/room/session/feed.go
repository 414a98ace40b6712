package session

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// ackDelay is how long a QUIC peer may sit on an acknowledgement.
const ackDelay = 25 * time.Millisecond

// A Feed is what one client has of the published state. It outlives their connections.
type Feed struct {
	delta.Feed
	asked   bool      // for a state
	granted time.Time // when that was last done
}

// Ask notes that the client wants the whole state. One such request is granted a second.
func (f *Feed) Ask() { f.asked = true }

// Grant allows a state now, and returns 0; or returns how long it is until one is allowed.
func (f *Feed) Grant(now time.Time) (wait time.Duration) {
	wait = max(f.granted.Add(time.Second).Sub(now), 0)
	if wait == 0 {
		f.asked, f.granted = false, now
	}
	return wait
}

// A Frame is one publication on its way to every client. Keep it, since it
// reuses its memory.
type Frame struct {
	proto.Stamp
	Now      time.Time
	Interval time.Duration // since the last frame

	writer    *pack.Writer
	datagrams [][]byte
}

func (f *Frame) reset() {
	if f.writer == nil {
		f.writer = pack.NewWriter()
	}
	f.writer.Reset()
	f.datagrams = f.datagrams[:0]
}

// SendState sends the whole state, if the client needs it.
func (s *Session) SendState(frame *Frame, feed *Feed) {
	if feed.asked && feed.Grant(frame.Now) == 0 {
		feed.Resync()
	}
	if state, due := feed.State(); due {
		s.Send(proto.Marshal(&proto.State{Stamp: frame.Stamp, Delta: state}))
		s.limits.Metrics.Count(stats.States, 1)
	}
}

// SendSnapshot sends as datagrams as much of what the client lacks as its path
// can take, or the least possible if it is silent. pilot is told whether that is all.
func (s *Session) SendSnapshot(frame *Frame, feed *Feed, silent bool, pilot func(whole bool) proto.Pilot) {
	// QUIC queues what its window does not take, and a queue is delay.
	roundTrip, window := s.Conn.Path()
	untilAck := roundTrip + ackDelay
	budget := int(int64(window) * int64(min(frame.Interval, untilAck)) / int64(untilAck) * 3 / 4)
	if silent {
		budget = 0
	}
	pieces, whole := feed.Pieces(budget, int(untilAck/max(frame.Interval, proto.Step))+2)
	own := pilot(whole)
	frame.reset()
	w := frame.writer
	for _, piece := range pieces {
		start := len(w.Bytes())
		proto.EncodeSnapshot(w, frame.Stamp, own, piece)
		frame.datagrams = append(frame.datagrams, w.Bytes()[start:]) // still right if the buffer then moves
	}
	s.limits.Metrics.Count(stats.Snapshots, 1)
	s.limits.Metrics.Count(stats.BytesSent, len(w.Bytes()))
	if s.Conn.Post(frame.datagrams...) {
		s.limits.Metrics.Drop(stats.DropSuperseded)
	}
}

// SendReliably sends all that the client lacks as one snapshot on the stream.
func (s *Session) SendReliably(frame *Frame, feed *Feed, pilot proto.Pilot) {
	frame.reset()
	proto.EncodeSnapshot(frame.writer, frame.Stamp, pilot, feed.Reliable())
	s.limits.Metrics.Count(stats.Snapshots, 1)
	s.Send(frame.writer.Bytes())
}
