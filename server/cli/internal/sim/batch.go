package sim

import (
	"context"
	"sync"

	"github.com/sortie-engine/sortie/server/game"
)

// Batch plays matches on several goroutines, each with the seed after the last
// one's, and calls played after each. Neither the report nor the error, which
// is that of the first match to have one, depends on the number of workers.
func Batch(ctx context.Context, o Options, matches, workers int, played func()) (*Report, error) {
	unplayed, err := game.New(o.Rules, o.Game)
	if err != nil {
		return nil, err
	}
	var (
		mu      sync.Mutex
		next    int
		end     = matches // or the first match that failed
		failure error
		total   = newReport(o, unplayed)
		running sync.WaitGroup
	)
	for range min(workers, matches) {
		running.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			for next < end {
				i := next
				next++
				mu.Unlock()
				report, err := play(ctx, o, i)
				mu.Lock()
				if err == nil {
					total.add(report)
					played()
				} else if i < end {
					end, failure = i, err
				}
			}
		})
	}
	running.Wait()
	if failure != nil {
		return nil, failure
	}
	total.summarise()
	return total, nil
}

func play(ctx context.Context, o Options, i int) (*Report, error) {
	o.Game.Seed += uint64(i)
	m, err := NewMatch(o)
	if err != nil {
		return nil, err
	}
	return m.Play(ctx, nil)
}
