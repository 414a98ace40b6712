package viewer

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

func TestLongSeekShowsProgressAndCanBeReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var recorded atomic.Bool // every run after that one is slow, the run ahead too
		slow := ecs.NewPlugin("slow", 1, func(w *ecs.World) {
			w.AddSystem(ecs.System{Name: "slow", Stage: ecs.Broadcast, Run: func(*ecs.Rand) {
				if recorded.Load() {
					time.Sleep(10 * time.Millisecond)
				} else if w.Tick() == length-100 { // the last, by open's FirstTick
					recorded.Store(true)
				}
			}})
		})
		c := open(t, slow, slow)
		r := c.remote()
		before := r.after(&proto.Pause{On: true})
		r.after(&proto.Seek{Tick: length})
		for last := 0; last < 20; r.after() {
			p := r.playback.Load()
			if p == nil || p.Sought <= last || *r.stamp.Load() != before {
				t.Fatalf("a second after %d%% it says %+v, and shows %+v", last, p, r.stamp.Load())
			}
			last = p.Sought
		}
		if got, want := r.after(&proto.Seek{Tick: 10}), (proto.Stamp{Match: before.Match + 1, Tick: 10, Mode: wire.Paused}); got != want {
			t.Errorf("a second after a newer seek it shows %+v, want %+v", got, want)
		}
	})
}

func TestASeekWhereTheViewerHasRunAheadTakesFewTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ticks atomic.Int64
		counter := ecs.NewPlugin("counter", 1, func(w *ecs.World) {
			w.AddSystem(ecs.System{Name: "counter", Stage: ecs.Broadcast, Run: func(*ecs.Rand) { ticks.Add(1) }})
		})
		r := open(t, counter, counter).remote()
		r.after(&proto.Pause{On: true})
		for _, to := range []uint32{length - 1, length / 2, length} {
			ticks.Store(0)
			if got := r.after(&proto.Seek{Tick: to}); got.Tick != to || ticks.Load() >= proto.TickRate {
				t.Errorf("a seek to tick %d shows %d, after running %d", to, got.Tick, ticks.Load())
			}
		}
	})
}
