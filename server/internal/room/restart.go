package room

import (
	"slices"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	// WaitFor is how long a room that has been taken up waits for those who were in it.
	WaitFor = proto.ResumeFor
	// briefWait is how long players who are back wait for the others before the
	// room is shown to them as paused.
	briefWait = time.Second
	// betweenMatchesWait is how long they wait if no match is running.
	betweenMatchesWait = 5 * time.Second
)

// Start opens the room as it was, with every player away and their seats held.
// o is l.Options, with what those lack.
func (l *Loaded) Start(shared *Shared, o Options) *Room {
	r := newRoom(shared, o)
	r.packed = slices.ContainsFunc(l.Seats, func(s Seat) bool { return s.ByName })
	r.status.Store(&Status{Mode: l.stored.Mode, Match: l.stored.Match, Seats: l.world.Rules().Catalogue().Seats, Wave: l.world.Wave()})
	go r.run(func() { r.restart(l) })
	return r
}

func (r *Room) restart(l *Loaded) {
	s, now := l.stored, time.Now()
	for _, warning := range l.warnings {
		r.log.Warn("a room that was taken up has changed", "change", warning)
	}
	m := &match{number: s.Match, world: l.world, standings: s.Standings, vacancies: s.Vacancies, slowed: s.Slowed, ruleset: r.shared.ruleset.Load()}
	if rules := l.world.Rules(); rules != m.ruleset.rules {
		m.ruleset = newRuleset(rules)
	}
	// Clients take a new catalogue, or time that runs backwards, only with a new
	// number. Each process since the checkpoint may have used one.
	if l.crashed || m.ruleset.catalogueSum() != s.Catalogue {
		skipped := uint32(max(l.epoch-s.Epoch, 1))
		m.number += skipped
		r.seed -= uint64(skipped)
	}
	m.open()
	m.publication.Publisher.Continue(s.Position)
	m.recording = resumeRecording(l.recorder, s.Recording, r.shared.Archive, r.Code, r.log)
	if r.shared.Develop {
		r.tools.checkpoint, r.tools.checkpointEnemies = s.Mark, s.MarkEnemies
		setSlow(l.world, s.Slow)
	}
	r.match, r.chat, r.storing.epoch = m, s.Chat, l.epoch
	r.watchdog.follow(m)

	for _, seat := range s.Seats {
		if l.crashed {
			seat.Seq, _ = m.world.LastSeq(seat.Player)
		}
		member := newMember(seat.Seat, seat.Seq)
		member.presence, member.awaited = presence{heard: now, awaySince: now}, seat.Awaited
		member.setReleased(m.world, true)
		member.feed.Connect()
		member.feed.Start(m.publication.Publisher)
		r.seats.members = append(r.seats.members, member)
	}
	r.modes = modes{Mode: s.Mode, WantPause: s.WantPause, Since: now, Waiting: true, WaitsUntil: now.Add(WaitFor)}
	if s.Mode != wire.Lobby {
		m.recording.mode(s.Mode, r.seats.members)
	}
	if r.modes.running() {
		r.results.unfinished.Store(r.result(now))
	}
	for _, ended := range s.Results {
		r.keep(ended)()
	}
	if r.shared.Develop {
		r.pauseForLosses(s.Enemies, l.warnings, now)
	}
	r.out.markDirty()
}

// await keeps a room that has been taken up still, until those who were in it
// are back, the host says to go on, or the time is up.
func (r *Room) await(now time.Time) {
	awaited, present := false, false
	for _, m := range r.seats.members {
		m.awaited = m.awaited && m.session == nil && now.Before(r.modes.WaitsUntil)
		awaited, present = awaited || m.awaited, present || m.Player != 0 && m.session != nil
	}
	if !present {
		r.modes.Since = now
	}
	if r.modes.Draining || !r.modes.running() && now.Sub(r.modes.Since) >= betweenMatchesWait {
		r.stopWaiting(now)
		awaited = false
	}
	stalled := awaited && now.Sub(r.modes.Since) >= briefWait
	if stalled != r.modes.ShownPaused {
		r.modes.ShownPaused = stalled
		r.out.markDirty()
	}
	if !awaited {
		r.checkSilence(now) // so that no tick runs for those whose time is up
		r.modes.Waiting = false
		r.clock.start(now)
	}
}

// stopWaiting lets the game go on without those who have not come back. They count as away from now.
func (r *Room) stopWaiting(now time.Time) {
	for _, m := range r.seats.members {
		if m.awaited && m.session == nil {
			m.awaySince = now
		}
		m.awaited = false
	}
}
