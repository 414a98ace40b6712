package systems_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

type birth struct {
	tick int
	kind string
	pos  fixed.Vec
}

type wave struct {
	tick   int
	births []birth
}

// watchWaves runs until n waves are over, and removes each enemy at birth.
func watchWaves(a gt.Arena, n int) (waves []wave) {
	for len(waves) <= n {
		a.Step()
		for range gt.Events[systems.WaveBegan](a) {
			waves = append(waves, wave{tick: int(a.Tick())})
		}
		for _, e := range gt.Events[systems.EnemySpawned](a) {
			last := &waves[len(waves)-1]
			last.births = append(last.births, birth{int(a.Tick()), e.Kind.Name(), a.Enemy(e.Enemy).Pos})
			a.Enemy(e.Enemy).Remove()
		}
	}
	return waves[:n]
}

// spans checks that values come within slack of both ends of a range, and stay inside it.
func spans[T ~int | ~int64](t *testing.T, what string, values []T, low, high, slack T) {
	t.Helper()
	if least, most := slices.Min(values), slices.Max(values); least < low || least > low+slack || most > high || most < high-slack {
		t.Errorf("%s run from %d to %d, want %d to %d", what, least, most, low, high)
	}
}

func TestTheFirstWaveComes6SecondsAfterAPlayer(t *testing.T) {
	for speed, want := range map[int]int{100: 360, 200: 180, 50: 720} {
		a := gt.From(t, gt.Rules(t, ""), game.Options{}, 0)
		a.SetSpeed(speed)
		a.Run(1000)
		gt.Equal(t, "the wave of an empty room", a.Wave(), 0)
		_, err := a.AddPlayer(1)
		gt.Must(t, err)
		gt.Equal(t, "ticks until the first wave", watchWaves(a, 1)[0].tick-1000, want)
	}
}

func TestWavesKeepToTheirRanges(t *testing.T) {
	waves := watchWaves(gt.From(t, gt.Rules(t, ""), game.Options{Seed: 1}, 1), 500)
	var intervals, counts, delays []int
	var jitters []fixed.Length
	for i, w := range waves {
		if i > 0 {
			intervals = append(intervals, w.tick-waves[i-1].tick)
		}
		counts = append(counts, len(w.births))
		gt.Equal(t, "the tick of the first birth", w.births[0].tick, w.tick)
		for k, b := range w.births {
			gt.Equal(t, "the x of birth", b.pos.X, 1950*px)
			jitters = append(jitters, b.pos.Y-100*px-800*px*fixed.Length(k+1)/fixed.Length(len(w.births)+1))
			if k > 0 {
				delays = append(delays, b.tick-w.births[k-1].tick)
			}
		}
	}
	spans(t, "the ticks between waves", intervals, 6*60, 12*60, 5)
	spans(t, "the counts", counts, 2, 6, 0)
	spans(t, "the ticks between enemies", delays, 18, 72, 1)
	spans(t, "the jitters", jitters, -50*px, 50*px, px)
}

// big makes waves of 200 that arrive at once.
const big = "[waves]\nmin_count = 200\nmax_count = 200\nmin_delay = 0\nmax_delay = 0\n"

func TestHeightsOfBirthAreClampedTo100And900(t *testing.T) {
	var heights []fixed.Length
	for _, w := range watchWaves(gt.From(t, gt.Rules(t, big), game.Options{}, 1), 5) {
		for _, b := range w.births {
			heights = append(heights, b.pos.Y)
		}
	}
	spans(t, "the heights", heights, 100*px, 900*px, 0)
}

func TestKindsAreDrawnByWeightFromThoseUnlocked(t *testing.T) {
	first, late := map[string]int{}, map[string]int{}
	for i, w := range watchWaves(gt.From(t, gt.Rules(t, big, gt.Rock), game.Options{}, 1), 54) {
		for _, b := range w.births {
			first[b.kind] = cmp.Or(first[b.kind], i+1)
			if i >= 4 {
				late[b.kind]++
			}
		}
	}
	gt.Equal(t, "each kind's first wave", fmt.Sprint(first), "map[basic:1 bomber:5 fast:4 tracker:2 zigzag:3]")
	for kind, weight := range map[string]int{"basic": 45, "tracker": 15, "zigzag": 15, "fast": 15, "bomber": 10} {
		if off := late[kind] - 100*weight; max(off, -off) > 150 {
			t.Errorf("%s was %d of 10,000, want about %d", kind, late[kind], 100*weight)
		}
	}
}

func TestGrowthAddsToEachWave(t *testing.T) {
	for i, w := range watchWaves(gt.From(t, gt.Rules(t, big+"growth = 0.5"), game.Options{}, 1), 5) {
		gt.Equal(t, "the count", len(w.births), 200+i/2)
	}
}

func TestAKindAtItsCapIsNotDrawn(t *testing.T) {
	a := gt.From(t, gt.Rules(t, "enemy.basic.max_alive = 3\n"+big), game.Options{Wave: 2}, 1)
	a.Step()
	gt.Equal(t, "the wave", a.Wave(), 2)
	gt.Equal(t, "basics and trackers", [2]int{len(a.All("basic")), len(a.All("tracker"))}, [2]int{3, 197})
}

func TestAScriptFillsItsWaveAndTheDirectorTheRest(t *testing.T) {
	plugin := ecs.NewPlugin("story", 1, func(w *ecs.World) {
		g := systems.Of(w)
		g.DirectWaves(func(int, *ecs.Rand) { g.Schedule(g.Kind("fast"), g.Birthplace(200*px), 0) })
		g.ScriptWave(2, func(int, *ecs.Rand) {
			g.Schedule(g.Kind("bomber"), fixed.Pixels(900, 300), fixed.Second)
			g.SetNextWave(2 * fixed.Second)
		})
	})
	waves := watchWaves(gt.From(t, gt.Rules(t, "", plugin), game.Options{}, 1), 3)
	second := waves[1].tick
	for i, want := range []birth{
		{360, "fast", fixed.Pixels(1950, 200)}, {second + 60, "bomber", fixed.Pixels(900, 300)}, {second + 120, "fast", fixed.Pixels(1950, 200)},
	} {
		gt.Equal(t, "the births", fmt.Sprint(waves[i].births), fmt.Sprint([]birth{want}))
	}
}

func TestTheSpawnOptionKeepsOneOnScreen(t *testing.T) {
	a := gt.From(t, gt.Rules(t, "", gt.Rock), game.Options{Spawn: "rock"}, 1)
	for range 2 {
		a.Step()
		rock := a.Enemy(gt.Events[systems.EnemySpawned](a)[0].Enemy)
		gt.Equal(t, "the place", rock.Pos, fixed.Pixels(1880, 520))
		a.Run(5)
		gt.Equal(t, "rocks", len(a.All("rock")), 1)
		rock.Remove()
	}
}
