package room

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

// rehearsalTicks is how far ahead a copy of a match is run after a crash. That is
// beyond what the crash can have lost, so a match that caused it is likely to do so
// again, while the claim still puts the blame on it.
const rehearsalTicks = 2 * proto.TickRate

// A Loaded is a stored room whose world has been made again. It has not started.
type Loaded struct {
	// Options lack Left and Storage.
	Options
	Seats []Seat

	stored   *stored
	crashed  bool
	epoch    int
	world    *game.World
	recorder *replayfile.Recorder // nil if the match is not recorded
	warnings []string
	progress atomic.Int64
}

// Load makes a room of what its Storage has kept. crashed says that it may have
// run on beyond that. epoch is higher each time that the room is loaded, and was
// 1 when it opened. A game that panics or hangs meanwhile gives an error.
func Load(shared *Shared, data []byte, crashed bool, epoch int) (*Loaded, error) {
	s, err := decodeStored(data)
	if err != nil {
		return nil, err
	}
	l := &Loaded{Options: Options{Code: s.Code, Public: s.Public, Lockstep: s.Lockstep, Seed: s.Seed}, stored: s, crashed: crashed, epoch: epoch}
	for _, seat := range s.Seats {
		l.Seats = append(l.Seats, seat.Seat)
	}
	done := make(chan error, 1)
	go func() {
		err := errors.New("its game called runtime.Goexit")
		defer func() { done <- err }()
		err = catch(func() error { return l.load(shared) })
	}()
	// As in Watch, the looks are counted and not timed, so that a suspended process blames nobody.
	for seen, looks := int64(0), 0; looks < stuckAfter; looks++ {
		select {
		case err := <-done:
			if err != nil {
				return nil, err
			}
			return l, nil
		case <-time.After(WatchEvery):
		}
		if now := l.progress.Load(); now != seen {
			seen, looks = now, -1
		}
	}
	return nil, errors.New("its game hangs")
}

// Pause has the room start paused. It reports false, and does nothing, unless a match was under way.
func (l *Loaded) Pause() bool {
	s := l.stored
	if s.Mode != wire.Playing && s.Mode != wire.Paused || len(l.Seats) == 0 {
		return false
	}
	s.Mode, s.WantPause = wire.Paused, true
	return true
}

func catch(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its game panics: %v", cause)
		}
	}()
	return f()
}

func (l *Loaded) warn(format string, args ...any) {
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}

func (l *Loaded) load(shared *Shared) error {
	s := l.stored
	if err := l.loadCheckpoint(shared); err != nil {
		return err
	}
	if err := catch(func() error { return l.playJournal(shared) }); err != nil {
		if err := l.loadCheckpoint(shared); err != nil {
			return err
		}
		l.warn("it goes back to its checkpoint, and the %d ticks since are dropped: %v", replayfile.Ticks(s.inputs), err)
	}
	if s.damage != nil {
		l.warn("the end of its journal is dropped: %v", s.damage)
	}
	if err := l.matchSeats(); err != nil {
		return err
	}
	if l.crashed && s.Mode == wire.Playing {
		_ = catch(l.rehearse) // a room deals with a mere panic by itself
	}
	return nil
}

// loadCheckpoint keeps a match's own tuning, unless a developer is changing it.
func (l *Loaded) loadCheckpoint(shared *Shared) (err error) {
	s := l.stored
	if shared.Develop {
		if l.world, err = game.New(shared.Rules(), shared.Game); err == nil {
			l.warnings, err = l.world.Load(s.World)
		}
		return err
	}
	if l.world, l.warnings, err = game.Load(shared.Rules(), s.World); err != nil {
		return err
	}
	if s.Mode != wire.GameOver || s.Replay != nil { // or else its recording has ended
		if l.recorder, err = replayfile.Resume(l.world, s.Replay, shared.replayMemory()); err != nil {
			l.warn("the rest of its match is not recorded: %v", err)
		}
	}
	return nil
}

func (l *Loaded) playJournal(shared *Shared) error {
	switch s := l.stored; {
	case len(s.inputs) == 0:
		return nil
	case s.Build != shared.Build || l.recorder == nil:
		return errors.New("another build wrote its journal")
	default:
		return l.recorder.Redo(s.inputs, func() { l.progress.Add(1) })
	}
}

// matchSeats gives the world the players that the room has, who may have come or gone since the checkpoint.
func (l *Loaded) matchSeats() error {
	seated := map[wire.PlayerID]bool{}
	for _, seat := range l.Seats {
		seated[seat.Player] = true
		if _, ok := l.world.EndpointOf(seat.Player); ok {
			continue
		}
		if err := l.world.AddPlayerAs(game.Endpoint(seat.Player), seat.Player); err != nil {
			return fmt.Errorf("its world has no seat for player %d: %w", seat.Player, err)
		}
		_ = l.world.SetSkin(seat.Player, seat.Skin) // the player exists and the skin is checked
	}
	for _, endpoint := range l.world.Endpoints() {
		if id, _ := l.world.PlayerOf(endpoint); !seated[id] {
			_ = l.world.RemovePlayer(id) // it is there
		}
	}
	return nil
}

func (l *Loaded) rehearse() error {
	twin, err := l.world.Clone()
	for tick := 0; err == nil && tick < rehearsalTicks && !twin.Over(); tick++ {
		twin.Step()
		l.progress.Add(1)
	}
	return err
}
