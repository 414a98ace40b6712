package replay

import (
	"context"
	"errors"
	"io"
	"runtime/debug"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// stuckAfter is how many checks, a second apart, may find a match at one tick.
const stuckAfter = 5

// A Result is the end of a match that ran as it was recorded.
type Result struct {
	Ticks int
	// Hash is the final state's.
	Hash uint64
	// Wave is the number of the last wave that began.
	Wave int
	// Scores has the score of each of Info's Players, when they left or at the end.
	Scores map[wire.PlayerID]int

	_ struct{} // fields will be added
}

// Verify runs the whole match as Play does, and stops at the first
// *MismatchError or *CrashError, or when ctx ends. A tick that takes over five
// seconds counts as a crash, and is left running on a goroutine of its own.
func (r *Replay) Verify(ctx context.Context, plugins ...ecs.Plugin) (Result, error) {
	p, err := r.Play(plugins...)
	if err != nil {
		return Result{}, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var result Result
	done := make(chan error, 1)
	go func() {
		var err error
		returned := false
		defer func() {
			if !returned {
				err = p.crash("it called runtime.Goexit", debug.Stack())
			}
			done <- err
		}()
		result, err = r.run(ctx, p)
		returned = true
	}()

	check := time.NewTicker(time.Second)
	defer check.Stop()
	for tick, seen := 0, 0; seen < stuckAfter; seen++ {
		select {
		case err := <-done:
			return result, err
		case <-ctx.Done():
			return Result{}, ctx.Err()
		case <-check.C:
		}
		if now := p.Ticks(); now != tick {
			tick, seen = now, -1
		}
	}
	return Result{}, p.crash(nil, nil)
}

func (r *Replay) run(ctx context.Context, p *Playback) (Result, error) {
	scores := map[wire.PlayerID]int{}
	for ctx.Err() == nil {
		err := p.Step()
		if err != nil && !errors.Is(err, io.EOF) {
			return Result{}, err
		}
		for _, player := range r.info.Players {
			if ship, ok := p.world.Ship(player.ID); ok {
				scores[player.ID] = ship.Score
			}
		}
		if err != nil {
			return Result{Ticks: p.Ticks(), Hash: p.world.Hash(), Wave: p.world.Wave(), Scores: scores}, nil
		}
	}
	return Result{}, ctx.Err()
}
