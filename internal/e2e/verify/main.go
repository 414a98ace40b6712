// Verify runs replays of the example enemies and games, and prints the hash
// that each ends with. It has no network code, so that .ci/replays builds it
// quickly for each processor.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/all"
	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/examples/horde/hive"
	"github.com/sortie-engine/sortie/examples/lantern/festival"
	"github.com/sortie-engine/sortie/internal/gametest/hangar"
	"github.com/sortie-engine/sortie/server/replay"
)

func main() {
	log.SetFlags(0)
	for _, file := range os.Args[1:] {
		if err := verify(file); err != nil {
			log.Fatalf("%s does not verify: %v", file, err)
		}
	}
}

func verify(file string) error {
	r, err := replay.Open(file)
	if err != nil {
		return err
	}
	plugins := all.Plugins() // a replay leaves out those that it lacks
	for _, game := range []ecs.Plugin{starfall.Game, hive.Game, festival.Game, hangar.TwinStick, hangar.Inertia} {
		if slices.ContainsFunc(r.Info().Plugins, func(p replay.Plugin) bool { return p.Name == game.Info().Name }) {
			plugins = []ecs.Plugin{game}
		}
	}
	result, err := r.Verify(context.Background(), plugins...)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("%016x %6d %s\n", result.Hash, r.Info().Ticks, file)
	return err
}
