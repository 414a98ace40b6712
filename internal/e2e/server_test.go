package e2e

import (
	"context"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/examples/all"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

// peace is tuning under which no wave comes during a test.
const peace = "[waves]\nfirst = 3000\n"

// serve starts a server with the example plugins, and TOML over their defaults.
func serve(t *testing.T, tuning string, config server.Config) *server.Server {
	t.Helper()
	needChromium(t)
	rules, err := game.NewRules(all.Plugins()...)
	if err != nil {
		t.Fatal(err)
	}
	if config.Rules, err = rules.Tune([]byte(tuning)); err != nil {
		t.Fatal(err)
	}
	return serveAs(t, config)
}

// serveAs starts a server that runs until the test ends.
func serveAs(t *testing.T, config server.Config) *server.Server {
	t.Helper()
	config.NoShedding = true // its load would be that of all tests together
	s, err := server.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// link returns the address at which Ada joins the room TEST.
func link(address string) string { return "http://" + address + "/?room=TEST&name=Ada" }

// join puts a Go client in the room TEST.
func join(t *testing.T, s *server.Server, o client.Options) *client.Client {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	o.Room, o.Pin = "TEST", s.Pin()
	c, err := client.Dial(ctx, s.Addr(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// fly makes a bot of a client: it is ready, and weaves with the given keys held.
func fly(t *testing.T, c *client.Client, held wire.Keys) {
	c.PrepareReady(true)
	weave := []wire.Keys{wire.Down | wire.Right, wire.Down, wire.Down, wire.Up, wire.Up | wire.Left, wire.Down, wire.Up}
	go func() {
		for {
			if _, err := c.WaitData(t.Context()); err != nil {
				return
			}
			c.PrepareKeys(held | weave[int(c.Cycle())/(8+3*int(c.Player()))%len(weave)])
		}
	}()
}

// ada returns the browser's seat and ship as the server tells them to c.
func ada(c *client.Client) (seat wire.Seat, ship wire.Entity) {
	seats := c.Room().Seats
	if i := slices.IndexFunc(seats, func(s wire.Seat) bool { return s.Name == "Ada" }); i >= 0 {
		seat = seats[i]
		ship, _ = c.View().Ship(seat.Player)
	}
	return seat, ship
}
