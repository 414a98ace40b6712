package room

import (
	"bytes"
	"context"
	"math/rand/v2"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	// journalEvery leaves half of the second that a crash may lose for the write.
	journalEvery = 500 * time.Millisecond
	// A room has a checkpoint after this many ticks, give or take a third, and at least every idleCheckpoint.
	checkpointTicks = 20 * proto.TickRate
	idleCheckpoint  = 55 * time.Second
	// endingWait is the most that the end of a match waits to be stored before players are told.
	endingWait = 250 * time.Millisecond
)

// A Storage keeps one room, as its last checkpoint with all that was appended
// since. Load takes those bytes. Only Flush may wait.
type Storage interface {
	// Checkpoint replaces what is kept. It may keep data, and append to it.
	Checkpoint(data []byte)
	// Append adds a copy of data.
	Append(data []byte)
	// NeedsCheckpoint says that something was lost, so that appending is of no use.
	NeedsCheckpoint() bool
	// Flush returns nil once all of that would outlive the process.
	Flush(context.Context) error
}

// storing is what a room knows of what its Storage has.
type storing struct {
	epoch int           // of this process's claim
	due   time.Time     // the next entry
	match *match        // of the last checkpoint
	name  recordingName // which changes when the match starts
	// The next checkpoint is due at this tick or this time.
	checkpointTick uint32
	checkpointAt   time.Time
	failed         bool // to make the last checkpoint

	tick  uint32 // as of the last entry
	state []byte
	entry []byte // memory that is used again
}

// store gives the Storage what has happened, if that is due. All rooms do so at
// the same moments, so that a server can write them together.
func (r *Room) store(now time.Time) {
	s := &r.storing
	if r.modes.Mode == wire.GameOver && r.unstored() == 0 {
		r.match.recording.end() // only now is it sure that the match has no other end
	}
	if r.Storage == nil || now.Before(s.due) || r.ctx.Err() != nil {
		return
	}
	current := r.state(false)
	if len(current.Seats) == 0 {
		return
	}
	s.due = now.Add(journalEvery - now.Sub(r.shared.Epoch)%journalEvery)
	tick, state := r.match.world.Tick(), toJSON(&current)
	changed := !bytes.Equal(state, s.state)
	inputs, whole := r.match.recording.journal(changed)
	lacking := r.Storage.NeedsCheckpoint() || !whole && (changed || tick != s.tick)
	switch {
	case r.match != s.match, r.match.recording.recordingName != s.name, now.After(s.checkpointAt), !proto.After(s.checkpointTick, tick), lacking && !s.failed:
		if err := r.checkpoint(now); err != nil && !s.failed {
			r.log.Warn("the room cannot be saved; it plays on, but would not outlive the server", "error", err)
			s.failed = true
		}
	case changed && !s.failed:
		s.entry = appendPart(appendPart(s.entry[:0], partInputs, inputs), partState, state)
		r.Storage.Append(s.entry)
	case len(inputs) > 0 && !s.failed:
		s.entry = appendPart(s.entry[:0], partInputs, inputs)
		r.Storage.Append(s.entry)
	}
	s.tick, s.state = tick, state
}

// checkpoint gives the Storage the whole room.
func (r *Room) checkpoint(now time.Time) error {
	s, m := &r.storing, r.match
	s.match, s.name, s.checkpointAt = m, m.recording.recordingName, now.Add(idleCheckpoint)
	s.checkpointTick = m.world.Tick() + checkpointTicks*2/3 + rand.Uint32N(checkpointTicks*2/3) // so that rooms drift apart
	unfinished := r.updateUnfinished(now)
	world, err := save(m.world, nil)
	if err != nil {
		return err
	}
	all := stored{
		head: head{
			Code: r.Code, Public: r.Public, Lockstep: r.Lockstep, Seed: r.seed, Match: m.number, Recording: m.recording.recordingName,
			Build: r.shared.Build, Epoch: s.epoch, Catalogue: m.ruleset.catalogueSum(), Position: m.publication.Publisher.Position(), Slow: slow(m.world),
			Unfinished: unfinished,
		},
		state: r.state(true), Replay: m.recording.carry(), Mark: r.tools.checkpoint, World: world,
	}
	if r.shared.Develop {
		all.Enemies, all.MarkEnemies = enemies(m.world), r.tools.checkpointEnemies
	}
	r.Storage.Checkpoint(all.checkpoint())
	s.failed, s.state = false, nil
	return nil
}

func (r *Room) state(withSeq bool) state {
	s := state{Mode: r.modes.Mode, WantPause: r.modes.WantPause, Chat: r.chat, Standings: r.match.standings, Vacancies: r.match.vacancies}
	s.Slowed, s.Results = r.match.slowed, r.results.waiting()
	for _, m := range r.seats.members {
		seat := storedSeat{Seat: m.Seat, Awaited: m.awaited || !m.away()}
		if withSeq {
			seat.Seq = m.seq
		}
		if m.Player != 0 { // a spectator joins anew
			s.Seats = append(s.Seats, seat)
		}
	}
	if r.tools.panicked != "" { // the next build may have mended it
		s.Mode, s.WantPause = wire.Playing, false
	}
	return s
}

// storeEnding stores a match that is over, with its result, before anyone hears of that, so that no crash can make it end twice.
func (r *Room) storeEnding(now time.Time) {
	report := r.keep(r.endMatch(now))
	stored := r.Storage != nil && r.checkpoint(now) == nil
	report()
	if !stored || r.Lockstep { // agents play thousands, and must not wait
		return
	}
	ctx, cancel := context.WithTimeout(r.ctx, endingWait)
	defer cancel()
	_ = r.Storage.Flush(ctx) // players must not wait for a store that fails
}
