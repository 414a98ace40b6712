// Player uses only release 1's API, so that it builds against either client.
// It flies at enemies and shoots, and prints a line of JSON for each view.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"hash/fnv"
	"log"
	"os"
	"os/signal"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

func main() {
	var options client.Options
	address := flag.String("server", "", "the server's HOST:PORT")
	steps := flag.Int("steps", 0, "play this many cycles in lockstep, and leave")
	flag.StringVar(&options.Room, "room", "", "a room code")
	flag.StringVar(&options.Token, "token", "", "a join token")
	flag.Uint64Var(&options.Seed, "seed", 0, "the seed of a lockstep room")
	flag.Parse()
	options.Lockstep = *steps > 0

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	c, err := client.Dial(ctx, *address, options)
	if err != nil {
		log.Fatal(err)
	}
	if options.Lockstep {
		err = step(ctx, c, *steps)
	} else {
		err = play(ctx, c)
	}
	if _ = c.Close(); err != nil && ctx.Err() == nil {
		log.Fatal(err)
	}
}

func step(ctx context.Context, c *client.Client, steps int) error {
	for range steps {
		view, err := c.Step(ctx)
		if err != nil {
			return err
		}
		react(c, view)
	}
	return nil
}

func play(ctx context.Context, c *client.Client) error {
	c.PrepareReady(true)
	for {
		data, err := c.WaitData(ctx)
		if err != nil {
			return err
		}
		if view, ok := data.(*client.View); ok {
			react(c, view)
		}
	}
}

func react(c *client.Client, v *client.View) {
	ship, flying := v.Ship(c.Player())
	if !flying || v.Partial {
		return
	}
	entities := slices.SortedFunc(slices.Values(v.Entities), func(a, b wire.Entity) int { return cmp.Compare(a.ID, b.ID) })
	c.PrepareKeys(aim(v, entities, ship) | wire.Shoot)
	world, places, missiles := fnv.New64a(), []int64{}, 0
	for _, e := range entities {
		fmt.Fprintln(world, e.ID, v.Kind(e).Name, e.Health, e.Look, e.Values)
		places = append(places, int64(e.Pos.X), int64(e.Pos.Y))
		if v.Kind(e).Role == wire.RoleEnemyMissile {
			missiles++
		}
	}
	room := c.Room()
	_ = json.NewEncoder(os.Stdout).Encode(map[string]any{
		"room": room.Code, "seats": len(room.Seats), "match": v.Match, "tick": v.Tick,
		"world": world.Sum64(), "places": places, "missiles": missiles,
		"ship": ship.ID, "height": int64(ship.Pos.Y), "score": ship.Values[wire.ShipScore], "desyncs": c.Stats().Desyncs,
	})
}

// aim steers level with the nearest enemy ahead.
func aim(v *client.View, entities []wire.Entity, ship wire.Entity) wire.Keys {
	below, nearest := fixed.Length(0), v.Catalogue.Field.X
	for _, e := range entities {
		if kind, gap := v.Kind(e), e.Pos.X-ship.Pos.X; kind.Role == wire.RoleEnemy && gap > 0 && gap < nearest {
			below, nearest = e.Pos.Y+kind.Size.Y/2-ship.Pos.Y-v.Catalogue.MissileOffset.Y, gap
		}
	}
	switch {
	case below > 16*fixed.Pixel:
		return wire.Down
	case below < -16*fixed.Pixel:
		return wire.Up
	}
	return 0
}
