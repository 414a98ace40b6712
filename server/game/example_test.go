package game_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// One player holds SHOOT and sweeps up and down, until the game is over.
func Example() {
	rules, err := game.NewRules()
	if err != nil {
		log.Fatal(err)
	}
	world, err := game.New(rules, game.Options{Seed: 7})
	if err != nil {
		log.Fatal(err)
	}
	id, _ := world.AddPlayer(1)

	kills := 0
	for seq := uint16(0); !world.Over(); seq++ {
		keys := wire.Shoot | wire.Down
		if world.Tick()/300%2 == 1 {
			keys = wire.Shoot | wire.Up
		}
		_ = world.ApplyKeys(id, keys, seq)
		world.Step()
		for _, e := range world.Events() {
			if e.Name == wire.EventDestroyed {
				kills++
			}
		}
	}
	ship, _ := world.Ship(id)
	fmt.Printf("wave %d, %d kills, score %d\n", world.Wave(), kills, ship.Score)
	// Output: wave 6, 18 kills, score 2030
}

func ExampleNew() {
	rules, err := game.NewRules() // or with your plugins
	if err != nil {
		log.Fatal(err)
	}
	world, _ := game.New(rules, game.Options{Seed: 1})
	id, _ := world.AddPlayer(1)
	_ = world.ApplyKeys(id, wire.Right|wire.Shoot, 1)
	world.Step()

	fmt.Println(len(world.Snapshot(nil)), "entities")
	// Output: 2 entities
}

func ExampleRules_Tune() {
	rules, err := game.NewRules()
	if err != nil {
		log.Fatal(err)
	}
	_, err = rules.Tune([]byte("[enemy.basic]\nsped = 240\nhealth = 0"))
	fmt.Println(err)
	// Output:
	// line 2: unknown key "enemy.basic.sped": did you mean "enemy.basic.speed"?
	// line 3: enemy.basic.health must be a whole number, 1 to 1000000000, not 0
}

func ExampleRules_Systems() {
	rules, err := game.NewRules()
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range rules.Systems() {
		fmt.Println(s.Stage, s.Name)
	}
	// Output:
	// players players
	// missiles movement
	// enemies basic
	// enemies bomber
	// enemies fast
	// enemies tracker
	// enemies zigzag
	// waves waves
	// collisions collisions
	// snapshot departures
}
