package replay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/server/replay"
)

func Example() {
	r, err := replay.Open("testdata/v1-ends-early.replay")
	if err != nil {
		log.Fatal(err)
	}
	result, err := r.Verify(context.Background()) // your plugins go after the context
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Info().Players[0].Name, "played", result.Ticks/60, "seconds")
	// Output: Ada played 13 seconds
}

// A regression test steps a replay to the moment of interest, and looks at the world.
func ExampleReplay_Play() {
	r, err := replay.Open("testdata/v1-lost.replay")
	if err != nil {
		log.Fatal(err)
	}
	p, err := r.Play()
	for err == nil && !p.World().Over() {
		err = p.Step()
	}
	if err != nil {
		log.Fatal(err)
	}
	ship, _ := p.World().Ship(1)
	fmt.Println("health at game over:", ship.Health)
	// Output: health at game over: 0
}
