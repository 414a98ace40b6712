package room

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
)

func TestARoomIsStuckOnlyOnceItHasHadItsTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &Room{log: slog.New(slog.DiscardHandler)}
		r.ctx, r.end = context.WithCancelCause(t.Context())
		r.watchdog.begin()
		r.Watch()
		r.watchdog.starved.Store(true) // as if the queue stood still
		for range 10 * stuckAfter {
			if r.Watch() {
				t.Fatal("a room that waits for a processor was taken for stuck")
			}
		}
		r.watchdog.giveTurns()
		for calls := 2; calls <= stuckAfter; calls++ {
			if stuck := r.Watch(); stuck != (calls == stuckAfter) || stuck != (r.ctx.Err() != nil) {
				t.Fatalf("after %d calls stuck is %v, and the room's end %v", calls, stuck, r.ctx.Err())
			}
			synctest.Wait()
		}
	})
}
