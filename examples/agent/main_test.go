package main

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
)

type policy func(*client.View, wire.PlayerID) wire.Keys

// loadBot flies as "sortie bots" does: SHOOT down, and a new heading about four times a second.
func loadBot(seed uint64) policy {
	headings := []wire.Keys{
		wire.Up, wire.Down, wire.Left, wire.Right,
		wire.Up | wire.Left, wire.Up | wire.Right, wire.Down | wire.Left, wire.Down | wire.Right,
	}
	random, heading := rand.New(rand.NewPCG(seed, 0)), 0
	return func(*client.View, wire.PlayerID) wire.Keys {
		if random.IntN(5) == 0 {
			heading = (heading + 1 + random.IntN(7)) % 8
		}
		return headings[heading] | wire.Shoot
	}
}

// score plays the first minute of a seed, in lockstep.
func score(t *testing.T, s *server.Server, seed uint64, keys policy) int {
	c, err := client.Dial(context.Background(), s.Addr(), client.Options{Pin: s.Pin(), Lockstep: true, Seed: seed})
	if err != nil {
		t.Error(err)
		return 0
	}
	defer c.Close()
	view := c.View()
	for view.Mode != wire.GameOver && view.Tick < 60*60 {
		c.PrepareKeys(keys(view, c.Player()))
		if view, err = c.Step(context.Background()); err != nil {
			t.Error(err)
			return 0
		}
	}
	ship, _ := view.Ship(c.Player())
	return int(ship.Values[wire.ShipScore])
}

func TestAgentOutscoresTheLoadBot(t *testing.T) {
	s, err := server.Start(server.Config{Limits: server.Limits{LockstepRate: 1_000_000}})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var agent, bot [20]int
	var matches sync.WaitGroup
	for i := range uint64(len(agent)) {
		matches.Go(func() { agent[i], bot[i] = score(t, s, i+1, decide), score(t, s, i+1, loadBot(i)) })
	}
	matches.Wait()
	var agentSum, botSum, wins int
	for i := range agent {
		if agentSum, botSum = agentSum+agent[i], botSum+bot[i]; agent[i] > bot[i] {
			wins++
		}
	}
	t.Logf("mean score: agent %d, load bot %d; the agent wins %d of %d", agentSum/len(agent), botSum/len(bot), wins, len(agent))
	if 2*agentSum < 3*botSum || wins < 18 {
		t.Error("the agent is not clearly better")
	}
}
