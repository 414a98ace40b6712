package bullet_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// meddler changes bullets and ships after the bullets have flown. If thorough,
// it also makes every bullet dirty, so that collisions must look at them all.
func meddler(thorough bool) ecs.Plugin {
	return ecs.NewPlugin("meddler", 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddSystem(ecs.System{Name: "meddler", Stage: ecs.Waves, Run: func(rng *ecs.Rand) {
			table, ship := g.Kind("spark").Tables()[0], g.Ships()[0]
			some := table.Entities()[ecs.Between(rng, 0, len(table.Entities())-1)]
			switch ecs.Between(rng, 0, 9) {
			case 0:
				g.Body.Get(some).Pos = ship.Pos
			case 1:
				g.Hitbox.Get(some).Size = fixed.Pixels(700, 700)
			case 2:
				w.Remove(some)
			case 3:
				ship.Pos = g.Body.Peek(table)[0].Pos
			case 4:
				storm.Spark.Fire(w, ecs.Entity{}, ship.Center(), wire.Course{})
			}
			if thorough {
				g.Body.Column(table)
			}
		}})
	}, storm.Rings(12_000))
}

func TestAStormHitsTheSameWhetherOrNotEveryBulletIsLookedAt(t *testing.T) {
	start := func(thorough bool) gt.Arena {
		return gt.From(t, gt.Rules(t, gt.NoWaves, meddler(thorough)), game.Options{Seed: 1, Invulnerable: true}, 2)
	}
	quick, thorough, hits := start(false), start(true), 0
	for tick := range 150 {
		quick.Step()
		thorough.Step()
		if quick.Hash() != thorough.Hash() {
			t.Fatalf("the worlds differ after tick %d", tick)
		}
		hits += len(ecs.Events[systems.MissileDestroyed](quick.Engine()).All())
	}
	if hits < 200 {
		t.Errorf("only %d bullets hit", hits)
	}
}
