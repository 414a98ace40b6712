package client_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
)

// An agent in real time: wait for data, prepare actions.
func Example() {
	s, err := server.Start(server.Config{})
	if err != nil {
		log.Panic(err)
	}
	defer s.Close()

	ctx := context.Background()
	c, err := client.Dial(ctx, s.Addr(), client.Options{Name: "Ace"})
	if err != nil {
		log.Panic(err)
	}
	defer c.Close()
	c.PrepareReady(true)
	for {
		data, err := c.WaitData(ctx)
		if err != nil {
			log.Panic(err)
		}
		switch data := data.(type) {
		case client.ModeChange:
			fmt.Println(data.Mode)
		case *client.View:
			c.PrepareKeys(wire.Down | wire.Shoot)
			if ship, _ := data.Ship(c.Player()); ship.Step.Y > 0 {
				fmt.Println("flying down with", ship.Health, "health")
				return
			}
		}
	}
	// Output:
	// lobby
	// playing
	// flying down with 100 health
}

// An agent in lockstep: the world waits for it, and runs as fast as it thinks.
func ExampleClient_Step() {
	s, err := server.Start(server.Config{})
	if err != nil {
		log.Panic(err)
	}
	defer s.Close()

	ctx := context.Background()
	c, err := client.Dial(ctx, s.Addr(), client.Options{Lockstep: true, Seed: 1})
	if err != nil {
		log.Panic(err)
	}
	defer c.Close()
	view := c.View()
	for view.Cycle < 20 {
		c.PrepareKeys(wire.Right)
		view, err = c.Step(ctx)
		if err != nil {
			log.Panic(err)
		}
	}
	ship, _ := view.Ship(c.Player())
	fmt.Println("after a second, x is", ship.Pos.X.Pixels())
	// Output: after a second, x is 300
}

// Many clients in one program share sockets.
func ExamplePool() {
	s, err := server.Start(server.Config{})
	if err != nil {
		log.Panic(err)
	}
	defer s.Close()

	ctx := context.Background()
	var pool client.Pool
	for range 3 {
		c, err := pool.Dial(ctx, s.Addr(), client.Options{OmitEntities: true})
		if err != nil {
			log.Panic(err)
		}
		defer c.Close()
		fmt.Println("player", c.Player())
	}
	// Output:
	// player 1
	// player 2
	// player 3
}
