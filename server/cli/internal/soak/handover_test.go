package soak_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// A fleet is nodes that are restarted at their addresses, and players on them.
type fleet struct {
	tb      testing.TB
	broker  *natsserver.Server // nil for a lone server
	configs []server.Config
	nodes   []*server.Server
	players []*steadyPlayer
	pool    client.Pool
}

// A steadyPlayer holds fire, and notes the longest time in which its match stood still.
type steadyPlayer struct {
	*client.Client
	longest atomic.Int64
	fault   atomic.Value // a string
}

func newFleet(tb testing.TB, nodes, players int) *fleet {
	f := &fleet{tb: tb, nodes: make([]*server.Server, nodes)}
	var nats server.NATS
	if nodes > 1 {
		f.startBroker()
		nats.URL = f.broker.ClientURL()
	}
	for i := range nodes {
		// The players' work is this process's too, so its load says nothing.
		f.configs = append(f.configs, server.Config{Game: game.Options{Wave: 3, Invulnerable: true}, NoShedding: true, Limits: oneAddress, NATS: nats, DataDir: tb.TempDir()})
		f.start(i)
		f.configs[i].Listen = f.nodes[i].Addr()
	}
	var watching sync.WaitGroup
	tb.Cleanup(watching.Wait)
	for n := range players {
		node := f.nodes[n/4%nodes]
		c, err := f.pool.Dial(tb.Context(), node.Addr(), client.Options{Room: fmt.Sprint("room", n/4), Pin: node.Pin()})
		if err != nil {
			tb.Fatal(err)
		}
		tb.Cleanup(func() { _ = c.Close() })
		p := &steadyPlayer{Client: c}
		f.players = append(f.players, p)
		watching.Go(func() { p.watch(tb.Context()) })
	}
	for _, p := range f.players {
		p.PrepareReady(true)
		p.PrepareKeys(wire.Shoot)
	}
	f.settle()
	for _, p := range f.players {
		p.longest.Store(0)
	}
	return f
}

func (f *fleet) startBroker() {
	broker, err := natsserver.NewServer(&natsserver.Options{Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, JetStream: true, StoreDir: f.tb.TempDir(), NoSigs: true})
	if err != nil {
		f.tb.Fatal(err)
	}
	broker.Start()
	f.tb.Cleanup(broker.Shutdown)
	if !broker.ReadyForConnections(time.Minute) {
		f.tb.Fatal("NATS did not start")
	}
	f.broker = broker
}

func (f *fleet) start(i int) {
	s, err := server.Start(f.configs[i])
	if err != nil {
		f.tb.Fatal(err)
	}
	f.tb.Cleanup(func() { _ = s.Close() })
	f.nodes[i] = s
}

func (f *fleet) lab(i int) *servertest.Lab { return &servertest.Lab{Server: f.nodes[i], T: f.tb} }

func (f *fleet) restart(i int) {
	ctx, cancel := context.WithTimeout(f.tb.Context(), time.Minute)
	defer cancel()
	if err := f.nodes[i].HandOver(ctx); err != nil {
		f.tb.Fatalf("node %d had to drain: %v", i, err)
	}
	f.start(i)
	f.settle()
}

// settle waits until every player has seen another second of play.
func (f *fleet) settle() {
	from := make([]uint32, len(f.players))
	for i, p := range f.players {
		from[i] = p.View().Tick
	}
	for i, p := range f.players {
		f.lab(0).Until("every match goes on", func() bool { return p.View().Tick > from[i]+60 || p.fault.Load() != nil })
	}
}

func (p *steadyPlayer) watch(ctx context.Context) {
	var tick uint32
	var score int32
	for last, seat := time.Now(), p.Player(); ctx.Err() == nil; {
		data, err := p.WaitData(ctx)
		if err != nil && p.WaitResume(ctx) != nil && ctx.Err() == nil {
			p.fault.Store(fmt.Sprint("lost the seat: ", p.Err()))
			return
		}
		v, ok := data.(*client.View)
		if !ok || v.Forced || v.Tick == tick {
			continue
		}
		ship, _ := v.Ship(seat)
		if v.Match != 1 || v.Tick < tick || p.Player() != seat || !v.Partial && ship.Values[wire.ShipScore] < score {
			p.fault.Store(fmt.Sprintf("from tick %d with %d points to match %d, tick %d with %d", tick, score, v.Match, v.Tick, ship.Values[wire.ShipScore]))
		}
		p.longest.Store(max(p.longest.Load(), int64(time.Since(last))))
		last, tick, score = time.Now(), v.Tick, ship.Values[wire.ShipScore]
	}
}

// check fails unless nothing was lost and each room is in one place. It returns
// the 99th percentile of the players' longest gaps.
func (f *fleet) check() time.Duration {
	var gaps []time.Duration
	for _, p := range f.players {
		if fault := p.fault.Load(); fault != nil || p.Stats().Desyncs > 0 {
			f.tb.Errorf("a player: %v; %+v", fault, p.Stats())
		}
		gaps = append(gaps, time.Duration(p.longest.Load()))
	}
	rooms := 0.0
	for i := range f.nodes {
		rooms += f.lab(i).Metric("rooms")
	}
	if int(rooms) != len(f.players)/4 {
		f.tb.Errorf("%d players are in %v rooms", len(f.players), rooms)
	}
	slices.Sort(gaps)
	return gaps[(len(gaps)*99+99)/100-1]
}

// BenchmarkHandOver restarts each node in turn under 200 players, who run in the same process.
func BenchmarkHandOver(b *testing.B) {
	for _, nodes := range []int{3, 1} {
		b.Run(fmt.Sprint("nodes-", nodes), func(b *testing.B) {
			f := newFleet(b, nodes, 200)
			for b.Loop() {
				for i := range nodes {
					f.restart(i)
				}
			}
			b.ReportMetric(float64(f.check().Milliseconds()), "ms-gap-p99")
		})
	}
}
