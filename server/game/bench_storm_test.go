package game_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
)

// storms have 400 bullets born a second, and about 2,000 alive.
var storms = []struct {
	name   string
	plugin ecs.Plugin
	most   int // bytes a cycle
}{
	{"rings", storm.Rings(2000), 700},
	{"spirals", storm.Spirals, 700},
	{"missiles", storm.Missiles, 700},
	{"spray", storm.Spray, 1300},
	{"bloom.xml", storm.Bloom, 1100},
	{"whirl.xml", storm.Whirl, 1100},
}

// startStorm returns the standard scene with a storm at its height, sent to a
// player at 150 ms who acknowledges only by heartbeats.
func startStorm(tb testing.TB, plugin ecs.Plugin) (*sceneRun, *engine) {
	s := scenes[0]
	s.storm = plugin
	e := newEngine(tb, s)
	e.sender = newSender(e.world.Rules().Catalogue(), &e.host.Scene, false)
	e.sender.heartbeat = 4
	r := s.start(e)
	for range 200 {
		r.cycle()
	}
	r.bytes, r.snapshots = 0, 0
	return r, e
}

// BenchmarkStormBytes is a cycle of each storm.
func BenchmarkStormBytes(b *testing.B) {
	for _, s := range storms {
		b.Run(s.name, func(b *testing.B) {
			r, e := startStorm(b, s.plugin)
			for b.Loop() {
				r.cycle()
			}
			b.ReportMetric(float64(r.bytes)/float64(r.snapshots), "B/cycle")
			b.ReportMetric(float64(len(e.world.Snapshot(nil))), "entities")
		})
	}
}

func TestStormsAreSmallOnTheWire(t *testing.T) {
	gt.Long(t)
	for _, s := range storms {
		r, e := startStorm(t, s.plugin)
		gt.Equal(t, s.name+": allocations in a cycle", testing.AllocsPerRun(100, r.cycle), 0)
		if mean, n := r.bytes/r.snapshots, len(e.world.Snapshot(nil)); mean > s.most || n < 1700 {
			t.Errorf("%s: %d entities take %d bytes a cycle; want 1,700 or more in at most %d", s.name, n, mean, s.most)
		}
	}
}
