package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/internal/driver"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
)

func TestPlayersCanShootWhenEnemiesFillTheEntityLimit(t *testing.T) {
	const limit = "game.entity_limit = 100"
	for want, a := range map[int]gt.Arena{10: gt.New(t, 1, limit, props), 0: underRules1(t, 1, limit, props)} {
		a.Hold(1, wire.Shoot)
		for range 170 {
			for a.Has(a.Spawn("rock", 900, 900)) || a.Has(a.EnemyMissile(900, 900)) {
				continue
			}
			a.Step()
		}
		gt.Equal(t, "the rocks", len(a.All("rock")), 96)
		gt.Equal(t, "a weapon's own missile being born", a.Has(a.Spawn("lance", 0, 0)), want > 0)
		gt.Equal(t, "the shots", len(a.All("player-missile")), want)
	}
}

func TestPlayersMissilesHaveALimitToo(t *testing.T) {
	a := gt.New(t, 0, "game.entity_limit = 2000", props)
	for range 5000 {
		a.Spawn("lance", 0, 0)
		driver.Of(a.Engine()).Flush()
	}
	gt.Equal(t, "the missiles", a.Game.Kind("lance").Count(), 2000-4+4*512)
}
