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

// BenchmarkNeighbours has each of a crowd ask for the nearest eight within 60 px,
// when all stand in a square of some side.
func BenchmarkNeighbours(b *testing.B) {
	for _, side := range []int{1000, 100, 0} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%dpx/%d", side, n), func(b *testing.B) {
				ask := ecs.NewPlugin("ask", 1, func(w *ecs.World) {
					g := systems.Of(w)
					w.AddSystem(ecs.System{Name: "ask", Stage: ecs.Input, Run: func(*ecs.Rand) {
						for _, body := range g.Body.All() {
							found := 0
							for range g.Near(wire.RoleEnemy, body.Center(), 60*fixed.Pixel) {
								if found++; found == 8 {
									break
								}
							}
						}
					}})
				})
				a, rng := gt.New(b, 0, "game.entity_limit = 20000", ask), ecs.NewRand(1, "crowd")
				for range n {
					a.Spawn("rock", ecs.Between(rng, 0, side), ecs.Between(rng, 0, side))
				}
				a.StepStages(ecs.Input)
				for b.Loop() {
					a.StepStages(ecs.Input)
				}
			})
		}
	}
}
