package game_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

func tenSecondsIn() *game.World {
	rules, err := game.NewRules()
	if err != nil {
		log.Fatal(err)
	}
	world, err := game.New(rules, game.Options{Seed: 7, Wave: 1})
	if err != nil {
		log.Fatal(err)
	}
	_, _ = world.AddPlayer(1)
	for range 600 {
		world.Step()
	}
	return world
}

func ExampleLoad() {
	world := tenSecondsIn()
	saved, err := world.Save(nil)
	if err != nil {
		log.Fatal(err)
	}
	loaded, changes, err := game.Load(world.Rules(), saved)
	if err != nil {
		log.Fatal(err)
	}
	world.Step()
	loaded.Step()
	fmt.Println(len(changes), "changes; alike:", loaded.Digest() == world.Digest())
	// Output: 0 changes; alike: true
}

// The type hornet was called wasp, and its Anger was called Rage.
func ExampleWorld_Load_renamed() {
	type wasp struct{ Rage int }
	type hornet struct {
		_     struct{} `was:"game_test.wasp"`
		Anger int      `was:"Rage"`
	}
	before := worldWith(ecs.NewPlugin("nest", 1, func(w *ecs.World) { ecs.State[wasp](w) }))
	ecs.State[wasp](before.Engine()).Rage = 7
	saved, _ := before.Save(nil)

	after := worldWith(ecs.NewPlugin("nest", 1, func(w *ecs.World) { ecs.State[hornet](w) }))
	_, err := after.Load(saved)
	fmt.Println(ecs.State[hornet](after.Engine()).Anger, err)
	// Output: 7 <nil>
}

// A saved index follows its name into a program with a longer list.
func ExampleWorld_Load_indexes() {
	type armed struct {
		Gun uint8 `names:"guns"`
	}
	armoury := func(guns ...string) ecs.Plugin {
		return ecs.NewPlugin("armoury", 1, func(w *ecs.World) {
			ecs.State[armed](w)
			w.AddNames("guns", func() []string { return guns })
		})
	}

	saved, _ := worldWith(armoury("laser")).Save(nil)
	after := worldWith(armoury("spread", "laser"))
	_, err := after.Load(saved)
	fmt.Println(ecs.State[armed](after.Engine()).Gun, err)
	// Output: 1 <nil>
}

func worldWith(plugin ecs.Plugin) *game.World {
	rules, err := game.NewRules(plugin)
	if err != nil {
		log.Fatal(err)
	}
	world, _ := game.New(rules, game.Options{})
	return world
}

// The match goes on with a new number.
func ExampleWorld_Load() {
	world := tenSecondsIn()
	saved, _ := world.Save(nil)
	faster, _ := world.Rules().Tune([]byte("ship.speed = 500"))
	next, _ := game.New(faster, game.Options{})
	changes, err := next.Load(saved)
	fmt.Println(next.Tick(), changes, err)
	// Output: 600 [ship.speed was 200, and is 500] <nil>
}

// An agent tries each move for two seconds, in one world that it reuses.
func ExampleWorld_CopyFrom() {
	world := tenSecondsIn()
	trial, err := world.Clone()
	if err != nil {
		log.Fatal(err)
	}
	for _, keys := range []wire.Keys{wire.Up, wire.Down} {
		if err := trial.CopyFrom(world); err != nil {
			log.Fatal(err)
		}
		_ = trial.ApplyKeys(1, keys, 1)
		for range 120 {
			trial.Step()
		}
		ship, _ := trial.Ship(1)
		fmt.Println("at", ship.Pos.Y, "alive:", ship.Health > 0)
	}
	// Output:
	// at 0px alive: true
	// at 500px alive: true
}
