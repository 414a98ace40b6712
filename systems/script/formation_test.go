package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

// lane is a formation that flies level at a height.
func lane(y int) Step {
	return Formation(gt.Rock, 3, 10*tick, Through(300*fixed.PixelPerSecond, fixed.Pixels(1900, y), fixed.Pixels(-100, y)))
}

func lanes(heights ...int) *stage.Campaign {
	var steps []Step
	for _, y := range heights {
		steps = append(steps, lane(y), Wait(fixed.Second))
	}
	return &stage.Campaign{Name: "lanes", Stages: []Step{Seq(append(steps, Until(Cleared))...)}}
}

func TestEnemiesKeepTheirPathsWhenFormationsComeAndGo(t *testing.T) {
	start := func(heights ...int) gt.Arena {
		return gt.From(t, gt.Rules(t, "", lanes(heights...)), game.Options{}, 1)
	}
	old := start(500, 600, 700)
	old.Run(105) // all of the first lane is out, and two of the second
	saved, err := old.Save(nil)
	gt.Must(t, err)
	for name, c := range map[string]struct {
		heights      []int
		want, report string
	}{
		"the same":          {[]int{500, 600, 700}, "500 500 500 600 600 600", ""},
		"one added before":  {[]int{400, 500, 600, 700}, "500 500 500 600 600 600", "the same step"},
		"one added between": {[]int{500, 400, 600, 700}, "500 500 500 600 600 600", "the same step"},
		"the first gone":    {[]int{600, 700}, "500 500 500 600 600 600", "is gone"},
		"the first edited":  {[]int{550, 600, 700}, "550 550 550 600 600 600", `"lanes 1/rock" has changed`},
	} {
		now := start(c.heights...)
		changes, err := now.Load(saved)
		gt.Must(t, err)
		now.Run(20)
		var heights []string
		for _, e := range now.All("rock") {
			heights = append(heights, fmt.Sprint(e.Pos.Y.Pixels()+20))
			gt.Equal(t, name+": a step", e.Step, fixed.Pixels(-5, 0))
		}
		gt.Equal(t, name+": the heights", strings.Join(heights, " "), c.want)
		if report := strings.Join(changes, "; "); !strings.Contains(report, c.report) || c.report == "" && report != "" {
			t.Errorf("%s is reported as %q, want %q", name, report, c.report)
		}
	}
}

// BenchmarkSetUp declares a stage of formations, and makes and saves a world.
// Eight times as many should take about eight times as long.
func BenchmarkSetUp(b *testing.B) {
	for _, n := range []int{100, 800} {
		b.Run(fmt.Sprint("formations-", n), func(b *testing.B) {
			heights := make([]int, n)
			for i := range heights {
				heights[i] = 100 + i
			}
			for b.Loop() {
				_, err := gt.From(b, gt.Rules(b, "", lanes(heights...)), game.Options{}, 1).Save(nil)
				gt.Must(b, err)
			}
		})
	}
}
