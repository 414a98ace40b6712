package room

import (
	"time"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

// ackDelay is how long a QUIC peer may sit on an acknowledgement.
const ackDelay = 25 * time.Millisecond

// broadcast publishes the world, and sends each client what it lacks.
func (r *Room) broadcast(now time.Time) {
	r.publisher.Publish(r.world.Tick(), r.truth())
	if r.changed || r.wave != r.world.Wave() {
		r.announce(now)
	}
	stamp := proto.Stamp{Match: r.match, Tick: r.world.Tick(), Mode: r.mode}
	interval := min(now.Sub(r.sent), proto.QuietStep)
	sample := now.Sub(r.sampled) >= time.Second
	if sample {
		r.sampled = now
		r.watch.flush(r.shared.Metrics)
	}
	for _, m := range r.members {
		// One who is not acknowledging is sent little, since it would only grow.
		if m.client == nil || m.away() && r.paced() && now.Sub(m.served) < proto.QuietStep {
			continue
		}
		m.served = now
		roundTrip, window := m.client.conn.Path()
		if sample {
			r.shared.Metrics.RoundTrip.Observe(roundTrip.Seconds())
		}
		r.sendState(m, stamp, now)
		r.shared.Metrics.Snapshots.Inc()
		if r.Lockstep {
			r.writer.Reset()
			proto.EncodeSnapshot(r.writer, stamp, r.pilot(m, true), m.feed.Reliable())
			r.send(m, r.writer.Bytes())
			continue
		}
		// QUIC queues what its window does not take, and a queue is delay.
		flight := roundTrip + ackDelay
		budget := int(int64(window) * int64(min(interval, flight)) / int64(flight) * 3 / 4)
		if m.away() {
			budget = 0
		}
		r.sendSnapshot(m, stamp, budget, int(flight/max(interval, proto.Step))+2)
	}
	r.sent, r.quietDue = now, now.Add(proto.QuietStep)
}

func (r *Room) sendState(m *member, stamp proto.Stamp, now time.Time) {
	if m.resync && now.Sub(m.resynced) >= time.Second {
		m.resync, m.resynced = false, now
		m.feed.Resync()
	}
	if state, due := m.feed.State(); due {
		r.send(m, proto.Marshal(&proto.State{Stamp: stamp, Delta: state}))
		r.shared.Metrics.States.Inc()
	}
}

func (r *Room) sendSnapshot(m *member, stamp proto.Stamp, budget, patience int) {
	pieces, whole := m.feed.Pieces(budget, patience)
	pilot := r.pilot(m, whole)
	r.writer.Reset()
	r.datagrams = r.datagrams[:0]
	for _, piece := range pieces {
		start := len(r.writer.Bytes())
		proto.EncodeSnapshot(r.writer, stamp, pilot, piece)
		r.datagrams = append(r.datagrams, r.writer.Bytes()[start:]) // still right if the buffer then moves
	}
	r.shared.Metrics.BytesSent.Add(float64(len(r.writer.Bytes())))
	if m.client.conn.Post(r.datagrams...) {
		r.shared.Metrics.Drop(metrics.DropSuperseded)
	}
}

// pilot returns what prediction needs. whole says that the member's view will
// be complete, so that its own ship's record can stand for the exact position.
func (r *Room) pilot(m *member, whole bool) proto.Pilot {
	p := proto.Pilot{Ack: m.seq, Lead: m.lead}
	if ship, ok := r.world.Ship(m.player); ok {
		tick := fixed.Duration(r.world.Speed())
		p.Reload = int(min((max(ship.Reload, 0)+tick-1)/tick, 1<<16-1))
		if !whole || !r.publisher.Exact(ship.Entity, ship.Pos) {
			p.HasOwn, p.Own = true, ship.Pos
		}
	}
	return p
}

// announce tells everyone who is in the room and how it is set.
func (r *Room) announce(now time.Time) {
	r.changed, r.wave = false, r.world.Wave()
	message := &proto.Room{Speed: r.world.Speed(), Wave: r.wave, Host: r.host()}
	if !r.startsBy.IsZero() {
		message.Countdown = max(r.startsBy.Sub(now), time.Millisecond)
	}
	for _, m := range r.members {
		if m.player == 0 {
			message.Spectators++
		} else {
			message.Seats = append(message.Seats, wire.Seat{Player: m.player, Name: m.name, Skin: m.skin, Ready: m.ready, Away: m.away()})
		}
	}
	r.sendAll(message)
	r.status.Store(&Status{Mode: r.mode, Match: r.match, Seats: r.setup.catalogue.Seats, Wave: r.wave})
}

func (r *Room) sendAll(message proto.Message) {
	data := proto.Marshal(message)
	for _, m := range r.members {
		r.send(m, data)
	}
}

func (r *Room) send(m *member, data []byte) {
	switch {
	case m.client == nil:
	case m.client.conn.Send(data):
		r.shared.Metrics.BytesSent.Add(float64(len(data)))
	default:
		m.client.Finish(proto.Byef(wire.ReasonSlow, "you are not reading what the server sends"))
	}
}
