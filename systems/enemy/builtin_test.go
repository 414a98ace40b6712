package enemy_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	px  = fixed.Pixel
	pps = fixed.PixelPerSecond
)

var table = []struct {
	name                      string
	health, speed             int
	shotTicks, shotSpeed      int
	score                     int
	amplitude, frequency, sag float64
}{
	{"basic", 30, 120, 150, 400, 100, 80, 1.8, 0},
	{"tracker", 25, 100, 120, 400, 150, 0, 0, 0},
	{"zigzag", 20, 140, 180, 400, 120, 0, 0, 0},
	{"fast", 15, 220, 90, 550, 180, 48, 4.5, 0},
	{"bomber", 50, 80, 60, 300, 250, 24, 0.9, 10},
}

// shots returns the missiles that appear in the next tick.
func shots(a gt.Arena) []wire.Entity {
	before := a.All("enemy-missile")
	a.Step()
	fired := slices.DeleteFunc(a.All("enemy-missile"), func(e wire.Entity) bool {
		return slices.ContainsFunc(before, func(old wire.Entity) bool { return old.ID == e.ID })
	})
	slices.SortFunc(fired, func(a, b wire.Entity) int { return cmp.Compare(a.ID, b.ID) })
	return fired
}

func TestSizeHealthSpeedAndScore(t *testing.T) {
	for i, k := range table {
		a := gt.New(t, 1, "")
		e := a.Spawn(k.name, 1950, 500)
		a.Run(60)
		gt.Equal(t, k.name+"'s place among the enemies", int(a.Enemy(e).Kind().Index()-a.Game.Kind("basic").Index()), i)
		gt.Equal(t, k.name+"'s size", a.Enemy(e).Size, fixed.Pixels(40, 40))
		gt.Equal(t, k.name+"'s health", a.Enemy(e).Health, k.health)
		gt.Equal(t, k.name+"'s x after a second", a.Enemy(e).Pos.X, fixed.Length(1950-k.speed)*px)
		a.Game.Damage(e, k.health, 1)
		gt.Equal(t, k.name+"'s score", a.Player(1).Score, k.score)
	}
}

func TestVolleys(t *testing.T) {
	for _, k := range table {
		a, heights := gt.New(t, 0, ""), []int{20}
		if k.name == "bomber" {
			heights = []int{12, 28}
		}
		e := a.Spawn(k.name, 1900, 500)
		a.Enemy(e).Reload = 0
		for tick := range 2*k.shotTicks + 1 {
			var want, got []fixed.Vec
			for _, m := range shots(a) {
				got = append(got, m.Pos.Sub(a.Enemy(e).Pos))
				gt.Equal(t, k.name+"'s missile's step", m.Step, fixed.Vec{X: fixed.Length(-k.shotSpeed) * px / 60})
			}
			for _, y := range heights {
				if tick%k.shotTicks == 0 {
					want = append(want, fixed.Pixels(-20, y))
				}
			}
			gt.Equal(t, fmt.Sprint(k.name, "'s volley in tick ", tick), fmt.Sprint(got), fmt.Sprint(want))
		}
		gt.Equal(t, "the missile's size", a.Game.Kind("enemy-missile").Size(), fixed.Pixels(16, 8))
	}
}

func TestThePhaseAndTheFirstShotAreDrawn(t *testing.T) {
	a := gt.New(t, 0, "")
	var phases, reloads []float64
	for range 2000 {
		e := a.Enemy(a.Spawn("basic", 1950, 500))
		phases, reloads = append(phases, float64(e.Phase)/float64(fixed.Turn)), append(reloads, e.Reload.Seconds()/2.5)
	}
	gt.Equal(t, "the phases, in turns", fmt.Sprintf("%.2f to %.2f", slices.Min(phases), slices.Max(phases)), "0.00 to 1.00")
	gt.Equal(t, "the first shots, in intervals", fmt.Sprintf("%.2f to %.2f", slices.Min(reloads), slices.Max(reloads)), "0.30 to 1.00")
}

func TestSinesFollowTheirFormulasAtEverySpeed(t *testing.T) {
	for _, k := range table {
		for _, speed := range []int{50, 100, 137, 200} {
			a := gt.New(t, 0, "")
			a.SetSpeed(speed)
			e, base, delta := a.Spawn(k.name, 1950, 870), 870.0, float64(speed)/6000
			phase := float64(a.Enemy(e).Phase) / float64(fixed.Radian)
			for age := delta; k.amplitude > 0 && age < 8; age += delta {
				a.Step()
				want := base + k.amplitude*math.Sin(k.frequency*age+phase)
				if got := a.Enemy(e).Pos.Y.Pixels(); math.Abs(got-want) > 0.001 {
					t.Fatalf("%s at %d%% and age %v has y %v, want %v", k.name, speed, age, got, want)
				}
				base = min(base+k.sag*delta, 900)
			}
		}
	}
}

func TestTrackerSeeksTheNearestLivingShipAt150(t *testing.T) {
	a := gt.New(t, 2, "")
	e := a.Spawn("tracker", 1950, 501)
	after := func(ticks, y int) {
		t.Helper()
		a.Run(ticks)
		gt.Equal(t, "the height", a.Enemy(e).Pos.Y, fixed.Length(y)*px)
	}
	after(60, 351)
	after(61, 200) // with no overshoot
	after(1, 200)
	a.Player(2).Health = 0
	after(60, 100)
	a.Player(1).Health = 0
	after(180, 540)
}

func TestZigzagReversesEvery800MillisecondsBeforeItsMove(t *testing.T) {
	for phase, first := range map[fixed.Angle]fixed.Length{0: -5 * px, fixed.Turn/2 - 1: -5 * px, fixed.Turn / 2: 5 * px} {
		a := gt.New(t, 0, "")
		e, want := a.Spawn("zigzag", 1950, 500), first
		a.Enemy(e).Phase = phase
		for tick := 1; tick <= 150; tick++ {
			if tick%48 == 0 {
				want = -want
			}
			a.Step()
			gt.Equal(t, fmt.Sprint("the step in tick ", tick), a.Enemy(e).Step.Y, want)
		}
	}
}
