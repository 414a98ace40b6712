package room

import (
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// An Arrival is a room that has been handed to this process, and not yet started.
type Arrival struct {
	// Options lack only Left.
	Options
	Written time.Time
	Seats   []Seat

	parcel  *parcel
	world   *game.World
	changes []string
}

// Unpack reads a parcel, and loads its world by this program's plugins.
func Unpack(shared *Shared, data []byte) (*Arrival, error) {
	p, err := decodeParcel(data)
	if err != nil {
		return nil, err
	}
	a := &Arrival{Options: Options{Code: p.Code, Public: p.Public, Lockstep: p.Lockstep, Seed: p.Seed}, Written: p.Written, parcel: p}
	a.world, a.changes, err = load(shared, p.World)
	if err != nil {
		return nil, err
	}
	for _, s := range p.Seats {
		if _, seated := a.world.EndpointOf(s.Player); !seated {
			return nil, fmt.Errorf("its world has no player %d", s.Player)
		}
		a.Seats = append(a.Seats, s.Seat)
	}
	return a, nil
}

// load keeps a match's own tuning, unless a developer is changing it.
func load(shared *Shared, saved []byte) (*game.World, []string, error) {
	if !shared.Develop {
		return game.Load(shared.Rules(), saved)
	}
	world, err := game.New(shared.Rules(), shared.Game)
	if err != nil {
		return nil, nil, err
	}
	changes, err := world.Load(saved)
	return world, changes, err
}

// Start opens the room as it was, with every player away and their seats held.
func (a *Arrival) Start(shared *Shared) *Room {
	r := newRoom(shared, a.Options)
	r.status.Store(&Status{Mode: a.parcel.Mode, Match: a.parcel.Match, Seats: a.world.Rules().Catalogue().Seats, Wave: a.world.Wave()})
	go r.run(func() { r.arrive(a) })
	return r
}

func (r *Room) arrive(a *Arrival) {
	p, now := a.parcel, time.Now()
	for _, change := range a.changes {
		r.log.Info("a room that moved here has changed", "change", change)
	}
	m := &match{number: p.Match, world: a.world, standings: p.Standings, vacancies: p.Vacancies, ruleset: r.shared.ruleset.Load()}
	if rules := a.world.Rules(); rules != m.ruleset.rules {
		m.ruleset = &ruleset{rules, rules.Catalogue()}
	}
	if m.catalogueSum() != p.Catalogue { // clients take a new catalogue only with a new number
		m.number++
		r.seed--
	}
	m.open()
	m.publication.Publisher.Continue(p.Position)
	m.recording = &recording{} // that of a match that is over has ended
	if r.shared.Develop {
		r.tools.checkpoint = p.Checkpoint
		setSlow(a.world, p.Slow)
	} else if p.Mode != wire.GameOver {
		m.recording = resumeRecording(a.world, p.Replay, p.Build != "" && p.Build == r.shared.Build, r.shared.Archive, r.Code, r.log)
	}
	r.match, r.chat = m, p.Chat
	r.watchdog.follow(m)

	for _, s := range p.Seats {
		member := newMember(s.Seat, s.Seq)
		member.presence, member.awaited = presence{heard: now, awaySince: now}, s.Awaited
		member.setReleased(m.world, true)
		member.feed.Connect()
		member.feed.Start(m.publication.Publisher)
		r.seats.members = append(r.seats.members, member)
	}
	r.modes = modes{Mode: p.Mode, WantPause: p.WantPause, Since: now, Waiting: true}
	if p.Mode != wire.Lobby {
		m.recording.mode(p.Mode, r.seats.members)
	}
	r.out.markDirty()
}

// briefWait is how long players who are back wait for the others before the
// room is shown to them as paused.
const briefWait = time.Second

// await keeps a room that has moved here still, until those who were in it are
// back or have lost their seats, or the host says to go on.
func (r *Room) await(now time.Time) {
	awaited, present := false, false
	for _, m := range r.seats.members {
		m.awaited = m.awaited && m.session == nil
		awaited, present = awaited || m.awaited, present || m.Player != 0 && m.session != nil
	}
	if !present {
		r.modes.Since = now
	}
	stalled := awaited && now.Sub(r.modes.Since) >= briefWait
	if stalled != r.modes.ShownPaused {
		r.modes.ShownPaused = stalled
		r.out.markDirty()
	}
	if !awaited {
		r.modes.Waiting = false
		r.clock.start(now)
	}
}

// stopWaiting lets the game go on without those who have not come back.
func (r *Room) stopWaiting() {
	for _, m := range r.seats.members {
		m.awaited = false
	}
}
