package terrain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/terrain"
)

var lance = &bullet.Beam{Name: "lance", Damage: 10, Warning: 100 * fixed.Millisecond, Lifetime: 10 * fixed.Second}

// quiet has one ship at (100, 100), and neither waves nor walls of its own.
func quiet(t *testing.T, version int, plugins ...ecs.Plugin) gt.Arena {
	t.Helper()
	return gt.At(t, version, 1, "", append(plugins, wave(script.Step{}), stone, lance)...)
}

// hurts runs some ticks, and lists those in which a kind hurt a ship, from 1.
func hurts(a gt.Arena, ticks int, by string) string {
	var list []int
	for tick := 1; tick <= ticks; tick++ {
		a.Step()
		for _, hurt := range gt.Events[systems.PlayerDamaged](a) {
			if hurt.By == a.Game.Kind(by) {
				list = append(list, tick)
			}
		}
	}
	return fmt.Sprint(list)
}

func TestABeamEndsAtAWall(t *testing.T) {
	for version, behind := range map[int]string{2: "[7]", 3: "[]"} {
		a := quiet(t, version)
		block := a.Spawn("stone", 170, 90)
		beam, _ := lance.Fire(a.Engine(), ecs.Entity{}, fixed.Pixels(1500, 115), wire.Course{Heading: fixed.Left})
		gt.Equal(t, "the hurts behind the wall", hurts(a, 20, "lance"), behind)
		if version == 3 {
			body := a.Game.Body.Get(beam)
			gt.Equal(t, "its ends", [2]fixed.Length{body.Pos.X, body.Pos.X + body.Size.X}, [2]fixed.Length{230 * fixed.Pixel, 1500 * fixed.Pixel})
			a.Engine().Remove(block)
			gt.Equal(t, "the hurts once the wall is gone", hurts(a, 5, "lance"), "[1]")
			gt.Equal(t, "its length then", a.Game.Body.Get(beam).Size.X, 2400*fixed.Pixel)
		}
	}
}

func TestABeamThatSweepsOnToAWallDoesNotReachBehindIt(t *testing.T) {
	a := quiet(t, 3)
	a.Spawn("stone", 170, 30)
	a.Spawn("stone", 170, 90)
	a.Spawn("stone", 170, 150)
	lance.Fire(a.Engine(), ecs.Entity{}, fixed.Pixels(900, 115), wire.Course{Heading: 160 * fixed.Degree, Turn: 20 * fixed.Degree})
	gt.Equal(t, "the hurts", hurts(a, 150, "lance"), "[]")
}

func TestABeamHurtsAgainOnlyAfterEvery(t *testing.T) {
	for version, want := range map[int]string{2: "[1 2 32]", 3: "[1 31]"} {
		a := quiet(t, version)
		lance.Fire(a.Engine(), ecs.Entity{}, fixed.Pixels(1500, 515), wire.Course{Heading: fixed.Left})
		a.Run(35)
		a.Player(1).Pos = fixed.Pixels(100, 500)
		gt.Equal(t, "the hurts of a ship that flies in late", hurts(a, 40, "lance"), want)
	}
}

func TestAWallHurtsWhateverElseHasJustHappened(t *testing.T) {
	lava := &terrain.Wall{Name: "lava", Damage: 1, Every: 25 * fixed.Millisecond}
	for name, c := range map[string]struct {
		before   func(gt.Arena)
		by, want string
	}{
		"nothing":          {func(gt.Arena) {}, "stone", "[1 31]"},
		"touching a rock":  {func(a gt.Arena) { a.Spawn("rock", 100, 100) }, "stone", "[1 31]"},
		"another wall":     {func(a gt.Arena) { a.Spawn("lava", 100, 100) }, "stone", "[1 31]"},
		"a rock, after it": {func(a gt.Arena) { a.Step(); a.Spawn("rock", 100, 100) }, "rock", "[1]"},
		"protection": {func(a gt.Arena) {
			s, _ := ship.Get(a.Engine(), 1)
			s.Protect(100 * fixed.Millisecond)
		}, "stone", "[6 36]"},
	} {
		a := gt.At(t, 3, 1, "ship.health = 1000", wave(script.Step{}), stone, lava)
		a.Spawn("stone", 100, 100)
		c.before(a)
		gt.Equal(t, "the hurts after "+name, hurts(a, 40, c.by), c.want)
	}
	a := quiet(t, 3, lava)
	a.Spawn("lava", 100, 100)
	a.Run(61)
	gt.Equal(t, "the loss in a second of a wall that hurts 40 times in one", 100-a.Player(1).Health, 41)
}

func TestShipsJoinAndReturnInTheOpen(t *testing.T) {
	const columns = 60
	cave := stone.Scroll(300*pps, terrain.Cave(18, strings.Repeat("4477", columns/4), strings.Repeat("2", columns))...)
	for version, safe := range map[int]bool{2: false, 3: true} {
		a := gt.At(t, version, 1, "", wave(cave), &ship.Lives{Respawn: 10 * fixed.Millisecond, Protection: 10 * fixed.Millisecond})
		a.Player(1).Pos.Y = 600 * fixed.Pixel
		a.Run(450)
		a.Game.Damage(a.Player(1).Entity, 100, 0)
		gt.Must(t, a.AddPlayerAs(2, 2))
		gt.Must(t, a.AddPlayerAs(3, 3))
		gt.Equal(t, "a second with no hurt", hurts(a, 60, "stone") == "[]", safe)
		gt.Equal(t, "two ships on one spot", a.Player(1).Pos == a.Player(2).Pos || a.Player(2).Pos == a.Player(3).Pos, false)
	}
}
