//go:build unix

package faults_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/hud"
)

// asChild, in the environment, holds a role in JSON, which this binary then plays.
const asChild = "RUN_AS_CHILD"

// A role is a node or, if Broker is set, a NATS server.
type role struct {
	Listen, Admin, Dir string
	NATS, Results      string
	MatchTicks         uint32
	Broker             bool
	Routes, Cluster    string // of a NATS server that is one of several
}

func TestMain(m *testing.M) {
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	var r role
	if json.Unmarshal([]byte(os.Getenv(asChild)), &r) != nil {
		os.Exit(m.Run())
	}
	go func() { // so that no child outlives the test
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	if r.Broker {
		r.runBroker()
	} else {
		r.runNode()
	}
}

func (r *role) runBroker() {
	at := must(net.ResolveTCPAddr("tcp", r.Listen))
	o := &natsserver.Options{ServerName: fmt.Sprint("nats-", at.Port), Host: "127.0.0.1", Port: at.Port, JetStream: true, StoreDir: r.Dir, NoSigs: true}
	if r.Cluster != "" {
		o.Routes = natsserver.RoutesFromStr(r.Routes)
		o.Cluster = natsserver.ClusterOpts{Name: "faults", Host: "127.0.0.1", Port: must(net.ResolveTCPAddr("tcp", r.Cluster)).Port}
	}
	s := must(natsserver.NewServer(o))
	s.ConfigureLogger()
	s.Start()
	fmt.Println("started")
	s.WaitForShutdown()
}

// runNode serves until SIGTERM. SIGUSR1 unplugs its public port, and SIGUSR2 plugs it in again.
func (r *role) runNode() {
	debug.SetMaxStack(8 << 20)
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2)
	port := &plug{PacketConn: must(net.ListenPacket("udp", r.Listen))}
	s := must(server.Start(server.Config{
		Rules: rules(r.MatchTicks), Game: game.Options{Wave: 3, Invulnerable: true},
		PacketConn: port, Admin: r.Admin, DataDir: r.Dir, NATS: server.NATS{URL: r.NATS}, Replays: server.Replays{Record: true},
		Results:    server.Results{URL: r.Results, Secret: secret},
		NoShedding: true, Limits: server.Limits{ConnectionsPerAddress: 10_000, CodeAttempts: 10_000}, // the players share an address and the processor
		Logger: slog.New(slog.NewTextHandler(os.Stderr, nil)),
	}))
	fmt.Println(s.Pin())
	for got := <-signals; got != syscall.SIGTERM; got = <-signals {
		port.out.Store(got == syscall.SIGUSR1)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	_ = s.HandOver(ctx) // the players will tell
}

// A plug is a socket that loses every packet while it is out.
type plug struct {
	net.PacketConn
	out atomic.Bool
}

func (p *plug) ReadFrom(b []byte) (int, net.Addr, error) {
	for {
		if n, from, err := p.PacketConn.ReadFrom(b); err != nil || !p.out.Load() {
			return n, from, err
		}
	}
}

func (p *plug) WriteTo(b []byte, to net.Addr) (int, error) {
	if p.out.Load() {
		return len(b), nil
	}
	return p.PacketConn.WriteTo(b, to)
}

func (p *plug) SetReadBuffer(n int) error { return p.PacketConn.(*net.UDPConn).SetReadBuffer(n) }

// matchID shows a number that a match draws from its seed, by which it is known in any process.
var matchID = &hud.Gauge{Name: "id", Shared: true}

// A match in which player 1 wears killerSkin overflows the stack at killerTick.
const killerSkin, killerTick = 6, 60

func rules(ticks uint32) *game.Rules { return must(game.NewRules(plugins(ticks)...)) }

// plugins have the built-in game won after some ticks.
func plugins(ticks uint32) []ecs.Plugin {
	return []ecs.Plugin{matchID, ecs.NewPlugin("timed", 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddSystem(ecs.System{Name: "timed", Stage: ecs.Waves, Run: func(random *ecs.Rand) {
			if id := matchID.In(w); id.Get() == 0 {
				id.Set(1 + int(random.Uint64()%1e9))
			}
			if w.Tick() >= ticks {
				g.Win()
			}
			if ship, ok := g.Ship(1); ok && ship.Look == killerSkin && w.Tick() >= killerTick {
				recurse(1) //nolint:staticcheck // it overflows the stack
			}
		}})
	})}
}

func recurse(depth int) int {
	if depth == 0 {
		return 0
	}
	return 1 + recurse(depth+1)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
