package matchmaker

import (
	"context"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

func TestANodeIsUsedOnlyWhileItIsShownReachable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var open atomic.Bool
		r := NewReach(func(ctx context.Context, _ directory.Node) error {
			if !open.Load() {
				<-ctx.Done()
			}
			return ctx.Err()
		}, slog.New(slog.DiscardHandler))
		defer r.Close()
		want := func(after time.Duration, used int, misses string) {
			t.Helper()
			for start := time.Now(); time.Since(start) < after; time.Sleep(time.Second / 4) {
				r.Update([]directory.Node{{ID: "A"}})
			}
			start := time.Now()
			got := len(r.filter([]directory.Node{{ID: "A"}}))
			if ids, _ := r.Misses(); got != used || ids != misses || time.Since(start) > firstProbeWait {
				t.Errorf("%d used after a wait of %v, and %q missed", got, time.Since(start), ids)
			}
		}
		want(0, 0, "")
		want(11*time.Second, 0, "A")
		open.Store(true)
		want(probeEvery, 1, "")
		open.Store(false)
		want(probeEvery+2*probeTimeout+time.Second, 0, "A")
		r.Update(nil)
		if _, n := r.Misses(); n != 0 {
			t.Error("a node that has gone is still missed")
		}
	})
}
