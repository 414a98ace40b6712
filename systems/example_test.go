package systems_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// A plugin that is no enemy: each wave brings a coin, which is worth 50 points.
func Example() {
	type coin struct{ Worth int }

	plugin := ecs.NewPlugin("coins", 1, func(w *ecs.World) {
		g, coins := systems.Of(w), ecs.Register[coin](w)
		kind := g.NewKind(wire.Kind{
			Name: "coin", Size: fixed.Pixels(20, 20), Looks: []wire.Look{{Shape: "circle", Color: 0xffd700}},
		}, g.Motion, coins)
		kind.OnSpawn(func(e ecs.Entity) {
			coins.Get(e).Worth = 50
			g.Motion.Get(e).Velocity.X = -300 * fixed.PixelPerSecond
		})
		waves := ecs.Events[systems.WaveBegan](w)
		w.AddSystem(ecs.System{Name: "mint", Stage: ecs.Waves, After: []string{"waves"}, Run: func(*ecs.Rand) {
			for range waves.All() {
				kind.Spawn(g.Birthplace(100 * fixed.Pixel))
			}
		}})
		w.AddSystem(ecs.System{Name: "coins", Stage: ecs.Collisions, After: []string{"collisions"}, Run: func(*ecs.Rand) {
			for e, c := range coins.All() {
				if ship, ok := g.ShipTouching(g.Body.Get(e)); ok {
					ship.Score += c.Worth
					w.Remove(e)
				}
			}
		}})
	})

	rules, err := game.NewRules(plugin)
	if err != nil {
		log.Fatal(err)
	}
	world, _ := game.New(rules, game.Options{Seed: 1, Wave: 1})
	id, _ := world.AddPlayer(1)
	for range 7 * 60 {
		world.Step()
	}
	ship, _ := world.Ship(id)
	fmt.Println("score:", ship.Score)
	// Output: score: 50
}
