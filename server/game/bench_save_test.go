package game_test

import (
	"slices"
	"testing"
	"time"

	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
)

// BenchmarkSaving gives the cost of each job in ticks of the same scene, as
// BenchmarkTick counts them. The two take turns, so a busy host slows both.
func BenchmarkSaving(b *testing.B) {
	for _, s := range scenes {
		if !slices.Contains([]string{"standard", "storm-2k"}, s.name) {
			continue
		}
		e := newEngine(b, s)
		run, w := s.start(e), e.world.World
		for range 700 {
			run.tick()
		}
		reused, err := w.Clone()
		gt.Must(b, err)
		var data []byte
		for _, job := range []struct {
			name string
			do   func() error
		}{
			{"copy", func() error { return reused.CopyFrom(w) }},
			{"save", func() (err error) { data, err = w.Save(data[:0]); return err }},
			{"load", func() (err error) { _, err = reused.Load(data); return err }},
			{"load-new", func() (err error) { _, _, err = game.Load(w.Rules(), data); return err }},
		} {
			b.Run(s.name+"/"+job.name, func(b *testing.B) {
				const ticks, jobs = 30, 5
				var ticking, working time.Duration
				for b.Loop() {
					start := time.Now()
					for range ticks {
						run.tick()
					}
					ticking += time.Since(start)
					data = save(b, w)
					start = time.Now()
					for range jobs {
						if err := job.do(); err != nil {
							b.Fatal(err)
						}
					}
					working += time.Since(start)
				}
				b.ReportMetric(float64(working)/float64(b.N*jobs), "ns/op")
				b.ReportMetric(float64(working)/jobs/(float64(ticking)/ticks), "ticks")
				b.ReportMetric(float64(len(data)), "B/save")
			})
		}
	}
}
