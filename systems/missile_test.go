package systems_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

func TestAMissileStartsAt64By15AndFliesAt600(t *testing.T) {
	a := gt.New(t, 1, "")
	a.Hold(1, 0x10)
	a.StepStages(ecs.Players)
	a.Hold(1, 0)
	gt.Equal(t, "the start", a.All("player-missile")[0].Pos, fixed.Pixels(164, 115))
	gt.Equal(t, "the size", a.Game.Kind("player-missile").Size(), fixed.Pixels(16, 8))
	a.Run(60)
	gt.Equal(t, "the place after a second", a.All("player-missile")[0].Pos, fixed.Pixels(764, 115))
}

func TestShootFiresAtMostEvery300Milliseconds(t *testing.T) {
	for _, c := range []struct{ speed, tapEvery, want int }{
		{100, 1, 10}, {50, 1, 5}, {200, 1, 20},
		{130, 1, 13}, // the remainder carries over
		{100, 2, 10}, // tapping is no faster
	} {
		a := gt.New(t, 1, "game.field = [9000, 1080]")
		a.SetSpeed(c.speed)
		for tick := range 180 {
			a.Hold(1, 0)
			if tick%c.tapEvery == 0 {
				a.Hold(1, wire.Shoot)
			}
			a.Step()
		}
		gt.Equal(t, fmt.Sprintf("shots in 180 ticks with %+v", c), len(a.All("player-missile")), c.want)
	}
}

func TestAMissileEndsWhenItLeavesTheFieldOnAnySide(t *testing.T) {
	for last, direction := range map[fixed.Vec]fixed.Angle{
		fixed.Pixels(1920, 500): fixed.Right, fixed.Pixels(0, 500): fixed.Left,
		fixed.Pixels(500, -12): fixed.Up, fixed.Pixels(500, 1084): fixed.Down, // turned, its picture is 16 px tall
	} {
		a := gt.New(t, 0, "")
		e, _ := a.Game.FireEnemyMissile(nil, last.Sub(direction.Vec(px)), direction.Velocity(60*pps))
		a.Step()
		gt.Equal(t, "being there at the edge", a.Has(e), true)
		a.Step()
		gt.Equal(t, "being there past the edge", a.Has(e), false)
		gt.Equal(t, "the event", gt.Events[systems.MissileDestroyed](a)[0], systems.MissileDestroyed{Missile: e, Kind: a.Game.Kind("enemy-missile")})
	}
	a := gt.New(t, 0, "")
	e := a.PlayerMissile(0, fixed.Pixels(1910, 0), 600*pps)
	a.Step()
	gt.Equal(t, "a player's missile at 1920", a.Has(e), true)
	a.Step()
	gt.Equal(t, "a player's missile past 1920", a.Has(e), false)
}
