package enemy_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// A sniper flies in, stops, and aims three missiles at the nearest ship each second.
func Example() {
	type state struct {
		StopAt fixed.Length `tune:"stop_at" help:"x at which it stops"`
	}
	sniper := &enemy.Kind[state]{
		Name: "sniper", Health: 40, Score: 300, FromWave: 2, Weight: 10,
		Speed: 240 * fixed.PixelPerSecond, ShotEvery: fixed.Second,
		Looks: []enemy.Look{{Shape: "triangle", Color: 0xff5577}},
		State: state{StopAt: 1600 * fixed.Pixel},
		Move:  func(e enemy.Enemy, s *state) { e.Pos.X = max(e.Pos.X, s.StopAt) },
		Fire:  func(e enemy.Enemy, _ *state) { e.Spread(e.Aim(), 3, 20*fixed.Degree) },
	}

	rules, err := game.NewRules(sniper)
	if err != nil {
		log.Fatal(err)
	}
	world, _ := game.New(rules, game.Options{Spawn: "sniper"})
	_, _ = world.AddPlayer(1)
	for range 2*60 + 1 {
		world.Step()
	}
	for _, e := range world.Snapshot(nil) {
		if rules.Catalogue().Kinds[e.Kind].Name == "sniper" {
			fmt.Println("the sniper waits at x =", e.Pos.X.Pixels())
		}
	}
	// Output: the sniper waits at x = 1600
}
