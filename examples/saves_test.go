package main

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/all"
	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// Each match is saved again and again at random ticks. Two worlds follow it
// from each save, a new one and one that is reused, and must stay equal to it.
func TestMatchesSavedAtRandomTicksGoOnAlike(t *testing.T) {
	if testing.Short() {
		t.Skip("it is long, and has no race to find")
	}
	for name, c := range map[string]struct {
		plugins    []ecs.Plugin
		firstWaves []int
	}{
		"examples": {all.Plugins(), []int{1, 4, 9}},
		"campaign": {[]ecs.Plugin{starfall.Game}, []int{1, 2, 3}},
	} {
		t.Run(name, func(t *testing.T) {
			rules := must(game.NewRules(c.plugins...))
			reused := must(game.New(rules, game.Options{}))
			for seed, wave := range c.firstWaves {
				w := must(game.New(rules, game.Options{Seed: uint64(seed), Wave: wave, Invulnerable: true}))
				for endpoint := range game.Endpoint(3) {
					must(w.AddPlayer(endpoint))
				}
				for rng := ecs.NewRand(uint64(seed), "test"); w.Tick() < 150*60 && !w.Over(); {
					followFromSave(t, w, reused, rng)
				}
			}
		})
	}
}

func followFromSave(t *testing.T, w, reused *game.World, rng *ecs.Rand) {
	loaded, changes, err := game.Load(w.Rules(), must(w.Save(nil)))
	if err != nil || len(changes) > 0 {
		t.Fatal(changes, err)
	}
	if err := reused.CopyFrom(w); err != nil {
		t.Fatal(err)
	}
	from := w.Tick()
	for range ecs.Between(rng, 1, 400) {
		player, keys := wire.PlayerID(ecs.Between(rng, 1, 30)), wire.Keys(rng.Uint64())|wire.Shoot
		for _, world := range []*game.World{w, loaded, reused} {
			_ = world.ApplyKeys(player, keys, 0) // mostly for nobody
			world.Step()
		}
	}
	if loaded.Digest() != w.Digest() || reused.Digest() != w.Digest() {
		t.Fatalf("%+v, saved in tick %d: in tick %d the loaded world has %v and the copy %v, want %v",
			w.Options(), from, w.Tick(), loaded.Digest(), reused.Digest(), w.Digest())
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
