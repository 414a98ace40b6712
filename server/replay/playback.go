package replay

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"runtime/debug"
	"sync/atomic"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
	"github.com/sortie-engine/sortie/server/internal/room/standings"
)

// A Playback is one run of a replay. It belongs to one goroutine at a time.
type Playback struct {
	world *game.World
	place
	ticks atomic.Int64 // begun; Verify watches it from outside
	// frames is where it came from, if it began at a key frame.
	frames *KeyFrames
}

// A place is how far a playback has come, beside its world.
type place struct {
	names     map[wire.PlayerID]string
	standings standings.Table
	next      replayfile.Record // its Wait counts down
	rest      []byte
	digest    replayfile.Record // a NoteRest that waits for its NoteHash
	ended     error             // io.EOF once the records have run out, or a crash
}

func (p *place) clone() place {
	clone := *p
	clone.names, clone.standings = maps.Clone(p.names), p.standings.Clone()
	return clone
}

// Play returns the match before its first tick. It runs with the recorded tuning
// and with those of the plugins that were recorded, even if there are Differences.
func (r *Replay) Play(plugins ...ecs.Plugin) (*Playback, error) {
	rules, _, err := r.rules(plugins)
	if err != nil {
		return nil, err
	}
	return r.play(rules)
}

func (r *Replay) play(rules *game.Rules) (*Playback, error) {
	world, _, err := r.firstWorld(rules)
	if err != nil {
		return nil, err
	}
	p := &Playback{world: world, place: place{names: map[wire.PlayerID]string{}, rest: r.records}}
	p.advance()
	return p, nil
}

// World returns the world. Look at it between steps; changing it changes the match.
func (p *Playback) World() *game.World { return p.world }

// Ticks returns how many ticks have run.
func (p *Playback) Ticks() int { return int(p.ticks.Load()) }

// Name returns the recorded name of the player who has a number now, or "".
func (p *Playback) Name(id wire.PlayerID) string { return p.names[id] }

// Standings returns the scores so far, with those of the players who have left.
// The outcome is what it would be if the recording ended here.
func (p *Playback) Standings() wire.Standings {
	table := p.standings.Clone()
	table.End(p.world, p.Name)
	return table.Standings(0)
}

// Step applies the inputs of the next tick and runs it. After the last tick it
// applies those that are left, and returns io.EOF.
//
// A state that is not the recorded one gives a *MismatchError, after which the
// match can still be stepped on. A panic gives a *CrashError, and ends it.
func (p *Playback) Step() error {
	err := p.step()
	if err != nil && p.frames != nil {
		return p.frames.rerun(p, err)
	}
	return err
}

func (p *Playback) step() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			p.ended = p.crash(cause, debug.Stack())
			err = p.ended
		}
	}()
	for p.ended == nil && p.next.Wait == 0 {
		err = cmp.Or(err, p.apply(p.Ticks()+1))
	}
	if p.ended != nil {
		return cmp.Or(err, p.ended)
	}
	p.ticks.Add(1)
	p.world.Step()
	p.next.Wait--
	for p.ended == nil && p.next.Wait == 0 && p.next.Op == 0 {
		err = cmp.Or(err, p.apply(p.Ticks()))
	}
	return err
}

// apply carries out the next record, as part of the given tick.
func (p *Playback) apply(tick int) error {
	r := p.next
	p.advance()
	switch {
	case r.Is(replayfile.NoteRest):
		p.digest = r
	case r.Is(replayfile.NoteHash):
		return p.compare(r.Hash)
	case r.Is(replayfile.NoteName):
		p.names[r.Player] = r.Text
	case r.Op != 0:
		if r.Op == journal.Join {
			delete(p.names, r.Player)
		}
		if r.Op == journal.Leave {
			p.standings.Leave(p.world, p.Name, r.Player, "")
		}
		if err := journal.Apply(p.world, r.Input); err != nil {
			return mismatch(tick, fmt.Sprintf("a recorded input cannot be applied: %v", err))
		}
	}
	return nil
}

func (p *Playback) compare(hash uint64) error {
	got, rest := p.world.Digest(), p.digest
	p.digest = replayfile.Record{}
	switch {
	case got.Hash != hash:
		return mismatch(p.Ticks(), fmt.Sprintf("the state hash is %016x, and %016x was recorded", got.Hash, hash))
	case rest.Is(replayfile.NoteRest) && uint32(got.Rest) != uint32(rest.Hash):
		return mismatch(p.Ticks(), "the state hash is right, but entities are stored in another order, or refer to other kinds or scripts")
	}
	return nil
}

func (p *Playback) advance() {
	if len(p.rest) == 0 {
		p.ended = io.EOF
		return
	}
	p.next, p.rest, _ = replayfile.Next(p.rest) // Read has checked them all
}

func (p *Playback) crash(cause any, stack []byte) *CrashError {
	return &CrashError{Tick: p.Ticks(), System: p.world.Running(), Panic: cause, Stack: string(stack)}
}
