package room

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/room/session"
)

// A broadcaster sends a room's news and snapshots, and knows when they are due.
type broadcaster struct {
	metrics  *metrics.Metrics
	lockstep bool

	changed  bool      // since the last Room message
	wave     int       // in that message
	sent     time.Time // the last snapshot
	quietDue time.Time // the next, unless ticks set the pace
	sampled  time.Time // the last sample for metrics
	frame    session.Frame
}

// touch notes a change that clients should hear of soon. However many come,
// they cost at most one message a cycle.
func (b *broadcaster) touch() {
	b.changed = true
	if soon := b.sent.Add(proto.Step); soon.Before(b.quietDue) {
		b.quietDue = soon
	}
}

// announce tells everyone who is in the room, how it is set and how the match stands, if that has changed.
func (b *broadcaster) announce(now time.Time, match *match, seats *seats, modes *modes) (sent bool) {
	for _, m := range seats.members {
		respawning := match.respawn(m.Player) > 0
		b.changed = b.changed || respawning != m.respawning
		m.respawning = respawning
	}
	if !b.changed && b.wave == match.world.Wave() {
		return false
	}
	b.changed, b.wave = false, match.world.Wave()
	message := &proto.Room{Speed: match.world.Speed(), Wave: b.wave, Countdown: modes.countdown(now), Revive: revives(match.world)}
	seats.describe(message)
	for _, m := range seats.members {
		if m.respawning {
			message.Respawns = append(message.Respawns, proto.Respawn{Player: m.Player, In: match.respawn(m.Player)})
		}
	}
	seats.sendAll(message)
	if modes.Mode != wire.Lobby {
		seats.sendAll(match.results(seats.name))
	}
	return true
}

// sample measures everyone's round trip, once a second.
func (b *broadcaster) sample(now time.Time, seats *seats) (taken bool) {
	if now.Sub(b.sampled) < time.Second {
		return false
	}
	b.sampled = now
	for _, m := range seats.members {
		if m.session != nil {
			roundTrip, _ := m.session.Conn.Path()
			b.metrics.RoundTrip.Observe(roundTrip.Seconds())
		}
	}
	return true
}

// publish publishes the world, and sends each client what it lacks.
func (b *broadcaster) publish(now time.Time, match *match, seats *seats, mode wire.Mode) {
	match.publish()
	frame := &b.frame
	frame.Stamp = proto.Stamp{Match: match.number, Tick: match.world.Tick(), Mode: mode}
	frame.Now, frame.Interval = now, min(now.Sub(b.sent), proto.QuietStep)
	paced := mode == wire.Playing && !b.lockstep
	for _, m := range seats.members {
		// One who is not acknowledging is sent little, since it would only grow.
		if m.session == nil || m.away() && paced && now.Sub(m.served) < proto.QuietStep {
			continue
		}
		m.served = now
		m.session.SendState(frame, &m.feed)
		if b.lockstep {
			m.session.SendReliably(frame, &m.feed, match.pilot(m, true))
		} else {
			m.session.SendSnapshot(frame, &m.feed, m.away(), func(whole bool) proto.Pilot { return match.pilot(m, whole) })
		}
	}
	b.sent, b.quietDue = now, now.Add(proto.QuietStep)
}
