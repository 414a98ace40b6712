package server_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
)

// A server inside your own program, and a player who joins it.
func Example() {
	s, err := server.Start(server.Config{Listen: "127.0.0.1:0", Limits: server.Limits{Players: 100}})
	if err != nil {
		log.Fatal(err)
	}
	c, err := client.Dial(context.Background(), s.Addr(), client.Options{Room: "friday", Pin: s.Pin()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("player", c.Player(), "is in the", c.Mode(), "of", c.Room().Code)

	_ = c.Close()
	fmt.Println("drained:", s.Drain(context.Background()))
	// Output:
	// player 1 is in the lobby of FRIDAY
	// drained: <nil>
}
