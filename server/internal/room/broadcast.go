package room

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// A broadcaster sends a room's news and snapshots, and knows when they are due.
type broadcaster struct {
	metrics  stats.Sink
	lockstep bool

	dirty   bool      // something has changed since the last Room message
	wave    int       // in that message
	sent    time.Time // the last snapshot
	idleDue time.Time // the next, unless ticks set the pace
	sampled time.Time // the last sample for metrics
}

// markDirty notes a change that clients should hear of soon. However many come,
// they cost at most one message a cycle.
func (b *broadcaster) markDirty() {
	b.dirty = true
	if soon := b.sent.Add(proto.Step); soon.Before(b.idleDue) {
		b.idleDue = soon
	}
}

// announce tells everyone who is in the room, how it is set and how the match stands, if that has changed.
func (b *broadcaster) announce(now time.Time, match *match, seats *seats, modes *modes) (sent bool) {
	for _, m := range seats.members {
		respawning := match.respawn(m.Player) > 0
		b.dirty = b.dirty || respawning != m.respawning
		m.respawning = respawning
	}
	if !b.dirty && b.wave == match.world.Wave() {
		return false
	}
	b.dirty, b.wave = false, match.world.Wave()
	message := &proto.Room{Speed: match.world.Speed(), Wave: b.wave, Countdown: modes.countdown(now), Revive: revives(match.world)}
	message.Stops = modes.stops(now)
	seats.describe(message)
	for _, m := range seats.members {
		if m.awaited && m.session == nil && m.Player != 0 && modes.ShownPaused && modes.running() {
			message.Awaited, message.Waits = append(message.Awaited, m.Player), until(now, modes.WaitsUntil)
		}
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
			b.metrics.ObserveRoundTrip(roundTrip)
		}
	}
	return true
}

// publish publishes the world, and sends each client what it lacks.
func (b *broadcaster) publish(now time.Time, match *match, seats *seats, mode wire.Mode) {
	p := match.publication
	p.Publish(now, mode)
	realTime := mode == wire.Playing && !b.lockstep
	for _, m := range seats.members {
		// One who is not acknowledging is sent little, since it would only grow.
		if m.session == nil || m.away() && realTime && now.Sub(m.lastSent) < proto.QuietStep {
			continue
		}
		m.lastSent, m.feed.Player = now, m.Player
		p.SendState(m.session, &m.feed)
		if b.lockstep {
			p.SendReliableSnapshot(m.session, &m.feed, match.pilot(m, true))
		} else {
			p.SendSnapshot(m.session, &m.feed, m.away(), func(whole bool) proto.Pilot { return match.pilot(m, whole) })
		}
	}
	b.sent, b.idleDue = now, now.Add(proto.QuietStep)
}
