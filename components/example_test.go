package components_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// A plugin reaches the components through systems.Of. This one gives every enemy a tail wind.
func Example() {
	wind := ecs.NewPlugin("wind", 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddSystem(ecs.System{Name: "wind", Stage: ecs.Input, Run: func(*ecs.Rand) {
			for _, flight := range g.Flight.All() {
				flight.Velocity.X -= fixed.PixelPerSecond
			}
		}})
	})
	rules, err := game.NewRules(wind)
	if err != nil {
		log.Fatal(err)
	}
	world, _ := game.New(rules, game.Options{})
	g := systems.Of(world.Engine())
	e, _ := g.Kind("basic").Spawn(fixed.Pixels(1950, 500))
	for range 60 {
		world.Step()
	}
	fmt.Println("health:", g.Hull.Get(e).Health, "step:", g.Body.Get(e).Step.X.Pixels())
	// Output: health: 30 step: -3
}

func ExampleBody() {
	b := components.Body{Pos: fixed.Pixels(-41, 500), Step: fixed.Pixels(-2, 0), Size: fixed.Pixels(40, 40)}
	fmt.Println(b.Center().Y.Pixels())
	// Output: 520
}
