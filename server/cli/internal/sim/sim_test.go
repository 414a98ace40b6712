package sim

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
)

func solo(t testing.TB, plugins ...ecs.Plugin) Options {
	t.Helper()
	rules, err := game.NewRules(plugins...)
	if err != nil {
		t.Fatal(err)
	}
	return Options{Rules: rules, Game: game.Options{Seed: 1}, Players: 1, Speed: game.NormalSpeed, Ticks: 5000}
}

func batch(t testing.TB, o Options, matches, workers int) *Report {
	t.Helper()
	played := 0
	r, err := Batch(t.Context(), o, matches, workers, func() { played++ })
	if err != nil || played != matches {
		t.Fatalf("played %d of %d matches (error: %v)", played, matches, err)
	}
	return r
}

func TestTheReportDoesNotDependOnTheWorkers(t *testing.T) {
	o := solo(t)
	want := batch(t, o, 12, 1)
	for _, workers := range []int{2, 5, 64} {
		if got := batch(t, o, 12, workers); !reflect.DeepEqual(got, want) {
			t.Errorf("%d workers report %+v, and one %+v", workers, got, want)
		}
	}
	var sum Hash
	for ; o.Game.Seed <= 12; o.Game.Seed++ {
		sum += batch(t, o, 1, 1).Hash
	}
	if sum != want.Hash {
		t.Errorf("played alone, the seeds' hashes total %v, want %v", sum, want.Hash)
	}
}

func TestPickupsAndWallsAreCounted(t *testing.T) {
	coin := &ship.Pickup{Name: "coin", Looks: gt.Box, Taken: func(ship.Ship) {}}
	rock := &terrain.Wall{Name: "rock"}
	o := solo(t, &stage.Campaign{Name: "cave", Stages: []script.Step{
		script.Seq(script.Repeat(2, script.Spawn(coin)), rock.Scroll(600*fixed.PixelPerSecond, "##.#")),
	}})
	spawned := map[string]int64{}
	for _, k := range batch(t, o, 2, 1).Kinds {
		spawned[k.Name] = k.Spawned
	}
	gt.Equal(t, "the coins", spawned["coin"], 4)
	gt.Equal(t, "the blocks", spawned["rock"], 6)
}

// The report is held against the state of the world, which it does not read.
func TestTheCountsAddUp(t *testing.T) {
	o := solo(t)
	o.Ticks, o.Game.Wave = 50_000, 4
	m, err := NewMatch(o)
	if err != nil {
		t.Fatal(err)
	}
	r, err := m.Play(t.Context(), nil)
	if err != nil || r.Lost != 1 || r.Ticks != int64(m.World.Tick()) {
		t.Fatalf("the report is %+v (error: %v), want a lost match of %d ticks", r, err, m.World.Tick())
	}
	scores := map[string]int64{"basic": 100, "tracker": 150, "zigzag": 120, "fast": 180, "bomber": 250}
	var score, byKind, byWave, deaths int64
	for _, k := range r.Kinds {
		if alive := systems.Of(m.World.Engine()).Kind(k.Name).Count(); k.Spawned != k.Killed+k.Escaped+int64(alive) {
			t.Errorf("%+v does not leave %d alive", k, alive)
		}
		score, byKind, deaths = score+k.Killed*scores[k.Name], byKind+k.Damage, deaths+k.Deaths
	}
	for i, w := range r.Survival {
		if last := w.Wave == m.World.Wave(); w.Wave != 4+i || w.Reached != 1 || (w.Survival == 0) != last || (w.Deaths == 1) != last {
			t.Errorf("row %d is %+v in a match lost in wave %d", i, w, m.World.Wave())
		}
		byWave += w.Damage
	}
	if score != r.Score || byKind != 100 || byWave != 100 || deaths != 1 {
		t.Errorf("kills are worth %d of %d; damage is %d by kind and %d by wave, with %d deaths", score, r.Score, byKind, byWave, deaths)
	}
}

func TestSurvivalLeavesOutMatchesThatRanOutOfTicks(t *testing.T) {
	r := Report{Survival: []Wave{{Reached: 10, Lost: 2}, {Reached: 4, Lost: 1}, {Reached: 1}}}
	r.summarise()
	for i, want := range []float64{0.8, 0.6, 0.6} {
		if got := r.Survival[i].Survival; math.Abs(got-want) > 1e-9 {
			t.Errorf("row %d has survival %g, want %g", i, got, want)
		}
	}
}

func TestPilotsOutplayAShipThatOnlyShoots(t *testing.T) {
	stuck := ecs.NewPlugin("stuck", 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddSystem(ecs.System{Name: "stuck", Stage: ecs.Input, Run: func(*ecs.Rand) {
			ship := g.Ships()[0]
			ship.Keys, ship.Pos.Y = wire.Shoot, g.Field().Y/2
		}})
	})
	pilots, turrets := batch(t, solo(t), 20, 2), batch(t, solo(t, stuck), 20, 2)
	if 2*pilots.Score < 3*turrets.Score || 2*pilots.Lost > turrets.Lost {
		t.Errorf("pilots score %d and lose %d; ships that only shoot score %d and lose %d", pilots.Score, pilots.Lost, turrets.Score, turrets.Lost)
	}
}

func TestAPanicNamesTheFirstSeedThatHasOne(t *testing.T) {
	o := solo(t, ecs.NewPlugin("fuse", 1, func(w *ecs.World) {
		w.AddSystem(ecs.System{Name: "fuse", Stage: ecs.Input, Run: func(rng *ecs.Rand) {
			if rng.Uint64()%20_000 == 0 {
				panic("bang")
			}
		}})
	}))
	_, want := Batch(t.Context(), o, 100, 1, func() {})
	_, got := Batch(t.Context(), o, 100, 16, func() {})
	for _, part := range []string{"--seed ", `"fuse" panicked in tick`, "bang", "sim_test.go:"} {
		if want == nil || got == nil || got.Error() != want.Error() || !strings.Contains(got.Error(), part) {
			t.Fatalf("16 workers fail with %v, and one with %v; want the same, with %q", got, want, part)
		}
	}
}

func TestStopsWhenAsked(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	if _, err := Batch(ctx, solo(t), 1_000_000, 2, stop); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

// BenchmarkMatch plays three minutes of four pilots.
func BenchmarkMatch(b *testing.B) {
	o := solo(b)
	o.Players, o.Ticks = 4, 10_800
	for b.Loop() {
		batch(b, o, 1, 1)
	}
}
