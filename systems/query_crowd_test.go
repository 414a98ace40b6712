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

func TestNearGivesAllOfADenseCrowdInOrder(t *testing.T) {
	center, checked := fixed.Pixels(60, 60), 0
	check := func(g *systems.Game) {
		var last fixed.Vec
		seen := map[ecs.Entity]bool{}
		for e := range g.Near(wire.RoleEnemy, center, 200*fixed.Pixel) {
			line := g.Body.Get(e).Center().Sub(center)
			if line.Shorter(last) || seen[e] {
				t.Fatalf("after %d others, one is out of order or there twice", len(seen))
			}
			last, seen[e] = line, true
			g.Nearest(wire.RoleEnemy, line) // so that the tree takes over in mid-loop
		}
		gt.Equal(t, "those found", len(seen), 400)
		checked++
	}
	a := gt.New(t, 0, "", ecs.NewPlugin("ask", 1, func(w *ecs.World) {
		w.AddSystem(ecs.System{Name: "ask", Stage: ecs.Input, Run: func(*ecs.Rand) { check(systems.Of(w)) }})
	}))
	for i := range 400 {
		a.Spawn("rock", i*7%20*4, i%9*8)
	}
	a.Step()
	check(a.Game)
	gt.Equal(t, "the checks", checked, 2)
}
