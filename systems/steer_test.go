package systems_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func TestAnIntervalShorterThanATickKeepsItsRate(t *testing.T) {
	for _, c := range []struct{ version, speed, want int }{
		{2, 50, 250}, {2, 100, 250}, {2, 150, 250}, {2, 200, 250}, {1, 50, 250}, {1, 150, 200}, {1, 200, 150},
	} {
		volleys := 0
		gun := &enemy.Kind[struct{}]{
			Name: "gun", Health: 1, Looks: gt.Box, ShotEvery: 20 * fixed.Millisecond, Fire: func(enemy.Enemy, *struct{}) { volleys++ },
		}
		rules, err := gt.Rules(t, gt.NoWaves+"ship.fire_interval = 0.02\n", gun).AtVersion(c.version)
		gt.Must(t, err)
		a := gt.From(t, rules, game.Options{}, 1)
		a.SetSpeed(c.speed)
		a.Hold(1, wire.Shoot)
		a.Enemy(a.Spawn("gun", 900, 900)).Reload = 0
		shots := 0
		for range int(5*fixed.Second) / c.speed {
			a.Step()
			shots += len(gt.Events[systems.ShotFired](a))
		}
		gt.Equal(t, fmt.Sprintf("the ship's shots at %d%% by rules %d", c.speed, c.version), shots, c.want)
		gt.Equal(t, fmt.Sprintf("the enemy's volleys at %d%% by rules %d", c.speed, c.version), volleys, c.want)
	}
}
