package session

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// ackDelay is how long a QUIC peer may sit on an acknowledgement.
const ackDelay = 25 * time.Millisecond

// A Publication is one world as its clients see it, whether a room plays it or
// a replay. Call AddTick after each tick. In each cycle call Publish, and then
// SendState and a snapshot's method for each client.
type Publication struct {
	Publisher *delta.Publisher
	// MatchMessage is what a client must be sent first.
	MatchMessage []byte

	world  *game.World
	origin uint32 // the world's tick that clients call 0

	// Of the last Publish:
	stamp    proto.Stamp
	now      time.Time
	interval time.Duration // since the one before

	// Memory that is used again:
	events    []wire.Event
	writer    *pack.Writer
	datagrams [][]byte
}

// NewPublication readies a world to be published as the match with a number.
// Clients count its ticks from origin.
func NewPublication(world *game.World, catalogue *wire.Catalogue, number, origin uint32) *Publication {
	scene := &rules.Of(world.Engine()).Scene
	scene.Origin = origin
	return &Publication{
		Publisher:    delta.NewPublisher(catalogue, scene, world.Options().FirstTick-origin),
		MatchMessage: proto.Marshal(&proto.Match{Number: number, Catalogue: *catalogue}),
		world:        world, origin: origin, stamp: proto.Stamp{Match: number}, writer: pack.NewWriter(),
	}
}

// AddTick takes the events of the tick that the world has just run.
func (p *Publication) AddTick() {
	tick, events := p.world.Tick()-p.origin, p.world.Events()
	if p.origin != 0 {
		p.events = append(p.events[:0], events...)
		events = p.events
		for i := range events {
			events[i].Tick = tick
		}
	}
	p.Publisher.AddTick(tick, events)
}

// Publish takes what has changed in the world, and the mode to show it in.
func (p *Publication) Publish(now time.Time, mode wire.Mode) {
	if mode != p.stamp.Mode {
		p.Publisher.Touch()
	}
	p.stamp.Tick, p.stamp.Mode = p.world.Tick()-p.origin, mode
	p.now, p.interval = now, min(now.Sub(p.now), proto.QuietStep)
	p.Publisher.Publish(p.stamp.Tick)
}

// Ack notes what a client says that it has, and returns false if that is of another match.
func (p *Publication) Ack(feed *Feed, in *Inputs) (current bool) {
	if current = in.Match == p.stamp.Match; current {
		feed.Ack(&in.Ack)
	}
	return current
}

// SendState sends the whole state, if the client needs it.
func (p *Publication) SendState(s *Session, feed *Feed) {
	if feed.asked && feed.Grant(p.now) == 0 {
		feed.Resync()
	}
	if state, due := feed.State(); due {
		s.Send(proto.Marshal(&proto.State{Stamp: p.stamp, Delta: state}))
		s.limits.Metrics.Count(stats.States, 1)
	}
}

// SendSnapshot sends as datagrams as much of what the client lacks as its path
// can take, or the least possible if it is silent. pilot is told whether that is all.
func (p *Publication) SendSnapshot(s *Session, feed *Feed, silent bool, pilot func(whole bool) proto.Pilot) {
	// QUIC queues what its window does not take, and a queue is delay.
	roundTrip, window := s.Conn.Path()
	untilAck := roundTrip + ackDelay
	budget := int(int64(window) * int64(min(p.interval, untilAck)) / int64(untilAck) * 3 / 4)
	if silent {
		budget = 0
	}
	pieces, whole := feed.Pieces(budget, int(untilAck/max(p.interval, proto.Step))+2)
	own := pilot(whole)
	w := p.writer
	w.Reset()
	p.datagrams = p.datagrams[:0]
	for _, piece := range pieces {
		start := len(w.Bytes())
		proto.EncodeSnapshot(w, p.stamp, own, piece)
		p.datagrams = append(p.datagrams, w.Bytes()[start:]) // still right if the buffer then moves
	}
	s.limits.Metrics.Count(stats.Snapshots, 1)
	s.limits.Metrics.Count(stats.BytesSent, len(w.Bytes()))
	if s.Conn.Post(p.datagrams...) {
		s.limits.Metrics.Drop(stats.DropSuperseded)
	}
}

// SendReliableSnapshot sends all that the client lacks as one snapshot on the stream.
func (p *Publication) SendReliableSnapshot(s *Session, feed *Feed, pilot proto.Pilot) {
	p.writer.Reset()
	proto.EncodeSnapshot(p.writer, p.stamp, pilot, feed.Reliable())
	s.limits.Metrics.Count(stats.Snapshots, 1)
	s.Send(p.writer.Bytes())
}
