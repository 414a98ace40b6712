package terrain_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
)

const pps = fixed.PixelPerSecond

var stone = &terrain.Wall{Name: "stone", Looks: slices.Repeat(gt.Box, 3)}

func wave(s script.Step) *stage.Wave {
	return &stage.Wave{Name: "cave", Number: 1, Script: script.Seq(s, script.Wait(3600*fixed.Second))}
}

func scroll(t *testing.T, speed fixed.Speed, rows ...string) gt.Arena {
	t.Helper()
	return gt.From(t, gt.Rules(t, "", wave(stone.Scroll(speed, rows...))), game.Options{Wave: 1}, 1)
}

func TestColumnsJoinAtEverySpeed(t *testing.T) {
	for _, speed := range []int{50, 130, 200} {
		a := scroll(t, 170*pps, "#########")
		a.SetSpeed(speed)
		a.Run(int(4*fixed.Second) / speed)
		blocks := a.All("stone")
		gt.Equal(t, "the blocks", len(blocks), 9)
		for i := 1; i < len(blocks); i++ {
			if gap := (blocks[i].Pos.X - blocks[i-1].Pos.X).Pixels(); gap < 59.9 || gap > 60.1 {
				t.Errorf("at %d%%, block %d is %.2f px after the last", speed, i, gap)
			}
		}
	}
}

func TestBlocksNeedNotBeSquare(t *testing.T) {
	brick := &terrain.Wall{Name: "brick", Size: fixed.Pixels(90, 30)}
	a := gt.From(t, gt.Rules(t, "", wave(brick.Scroll(150*pps, "#", ".#"))), game.Options{Wave: 1}, 1)
	a.Run(120)
	blocks := a.All("brick")
	gt.Equal(t, "from the first to the second", blocks[1].Pos.Sub(blocks[0].Pos), brick.Size)
}

func TestWallsHurtShipsStopShotsAndLeave(t *testing.T) {
	a := scroll(t, 120*pps, "", "#")
	a.Run(600)
	missile := a.PlayerMissile(1, fixed.Pixels(600, 80), 600*pps)
	a.Run(30)
	gt.Equal(t, "the missile flies on", a.Has(missile), false)
	gt.Equal(t, "the health before the wall", a.Player(1).Health, 100)
	a.Run(420)
	gt.Equal(t, "the health after a second in it", a.Player(1).Health, 40)
	gt.Equal(t, "the blocks left", len(a.All("stone")), 0)
}

func TestACaveHasSurfaces(t *testing.T) {
	rows := terrain.Cave(5, "20", "12")
	gt.Equal(t, "the rows", fmt.Sprint(rows), "[#. #. .. .# ##]")
	a := scroll(t, 120*pps, rows...)
	a.Run(40)
	var looks []int
	for _, e := range slices.SortedFunc(slices.Values(a.All("stone")), func(a, b wire.Entity) int { return int(a.ID) - int(b.ID) }) {
		looks = append(looks, int(e.Look))
	}
	gt.Equal(t, "the looks", fmt.Sprint(looks), "[0 2 1 1 0]")
}

func TestMistakesInAMapAreNamed(t *testing.T) {
	for want, step := range map[string]script.Step{
		`in a Scroll, row 2 has "é" in column 3`: stone.Scroll(120*pps, "###", "# é"),
		`in a Scroll, row 1 has "x" in column 2`: stone.Scroll(120*pps, terrain.Cave(3, "1x", "")...),
		"120 * fixed.PixelPerSecond":             stone.Scroll(120, "#"),
		"1 to 4096 columns":                      stone.Scroll(120 * pps),
	} {
		_, err := game.NewRules(wave(step))
		gt.Says(t, err, want)
	}
}
