package replay_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/replay"
)

func seek(t testing.TB, k *replay.KeyFrames, tick int, from *replay.Playback) (p *replay.Playback, steps int) {
	t.Helper()
	for p = must(k.Toward(tick, from)); p.Ticks() < tick; steps++ {
		if err := p.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return p, steps
}

func describe(p *replay.Playback) string {
	return fmt.Sprint(p.World().Digest(), p.Name(1), p.Name(2), p.Standings())
}

func TestASeekArrivesWherePlayingDoes(t *testing.T) {
	m := newMatch(game.Options{Seed: 3}, "waves.first = 0").join(3)
	for i := range 400 {
		m.meddle()
		m.Name(1, fmt.Sprint("Ada ", i))
		m.play(9)
	}
	r := read(t, m.file())
	p := must(r.Play())
	want := []string{describe(p)}
	for p.Step() == nil {
		want = append(want, describe(p))
	}
	for memory, mostSteps := range map[int]int{1 << 20: 59, 100_000: 479} {
		k, rng := must(r.KeyFrames()), ecs.NewRand(1, "seeks")
		k.Limit(memory)
		if err := k.Run(t.Context()); err != nil || k.Size() > memory*9/8 {
			t.Fatalf("%d bytes of frames: %v", k.Size(), err)
		}
		p = nil
		for range 60 {
			tick := ecs.Between(rng, 0, r.Info().Ticks)
			var steps int
			p, steps = seek(t, k, tick, p)
			if describe(p) != want[tick] || steps > mostSteps {
				t.Fatalf("after %d steps, tick %d is\n%s\nwant\n%s", steps, tick, describe(p), want[tick])
			}
		}
	}
}

func TestSeekingSurvivesAPluginWhoseStateNoSaveSees(t *testing.T) {
	hider := ecs.NewPlugin("hider", 1, func(w *ecs.World) {
		hidden, shown := 0, ecs.State[int](w)
		w.AddSystem(ecs.System{Name: "hider", Stage: ecs.Broadcast, Run: func(*ecs.Rand) { hidden++; *shown = hidden }})
	})
	k := must(read(t, newMatch(game.Options{}, "", hider).join(1).play(600).file()).KeyFrames(hider))
	if err := k.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	p, _ := seek(t, k, 130, nil)
	for p.Ticks() < 200 {
		if err := p.Step(); err != nil {
			t.Fatal(err)
		}
	}
	later, _ := seek(t, k, 500, nil)
	if a, b := *ecs.State[int](p.World().Engine()), *ecs.State[int](later.World().Engine()); a != 200 || b != 500 {
		t.Errorf("the plugin counted %d and %d ticks", a, b)
	}
}

var seekHours = flag.Int("seek-hours", 1, "the length of BenchmarkSeek's replay")

// BenchmarkSeek seeks at random in a match of four players that has been run.
func BenchmarkSeek(b *testing.B) {
	r := read(b, newMatch(game.Options{Invulnerable: true}, "").join(4).play(*seekHours*60*60*60).file())
	k, rng := must(r.KeyFrames()), ecs.NewRand(1, "seeks")
	if err := k.Run(b.Context()); err != nil {
		b.Fatal(err)
	}
	var longest time.Duration
	for b.Loop() {
		start := time.Now()
		seek(b, k, ecs.Between(rng, 0, r.Info().Ticks), nil)
		longest = max(longest, time.Since(start))
	}
	b.ReportMetric(longest.Seconds()*1000, "ms-longest")
	b.ReportMetric(float64(k.Size())/(1<<20), "MiB")
}
