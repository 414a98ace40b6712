// Package soak_test churns visitors of every sort through a server, beside
// players who must notice nothing. "make soak" runs it on real sockets.
package soak_test

import (
	"context"
	"flag"
	"fmt"
	"net"
	"os"
	"runtime"
	"runtime/pprof"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/cli/internal/bots"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

var (
	operations = flag.Int("operations", 0, "joins, leaves, kills and resumes on loopback; 0 skips that test")
	arrivals   = flag.Int("arrivals", 60, "visitors a second")
	leastRate  = flag.Float64("snapshots", 19.5, "the fewest snapshots a second that steady players may get")
)

const (
	steadyRooms = 4
	heapSlack   = 2 << 20 // maps keep their buckets
)

// endless matches have no game over, in which snapshots are fewer by design.
var endless = game.Options{Invulnerable: true}

// oneAddress lets all the visitors come from the same address.
var oneAddress = server.Limits{ConnectionsPerAddress: 10_000, CodeAttempts: 10_000}

func TestSoakInVirtualTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := servertest.Start(t, server.Config{Game: endless, Limits: oneAddress})
		host := l.Network.Host(transport.Link{})
		soak(t, l, host.ListenPacket, 300, 19.8)
	})
}

func TestSoakOnLoopback(t *testing.T) {
	if *operations == 0 {
		t.Skip(`run by "make soak"`)
	}
	s, err := server.Start(server.Config{Game: endless, NoShedding: true, Limits: oneAddress}) // the visitors' work is this process's too
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	stockGoroutines(*operations)
	open := func() (net.PacketConn, error) { return net.ListenPacket("udp", "127.0.0.1:0") }
	soak(t, &servertest.Lab{Server: s, T: t}, open, *operations, *leastRate)
}

func soak(t *testing.T, l *servertest.Lab, open func() (net.PacketConn, error), operations int, leastRate float64) {
	goroutines, heap := runtime.NumGoroutine(), liveHeap()
	stopSteady := playSteadily(t, l, open)

	c := &churn{lab: l, open: open, tally: map[string]int{}}
	deadline := time.Now().Add(time.Minute + time.Duration(operations / *arrivals)*time.Second)
	var visitors sync.WaitGroup
	for n := 0; c.operations() < operations && time.Now().Before(deadline); n++ {
		visitors.Go(func() { c.visit(n) })
		time.Sleep(time.Second / time.Duration(*arrivals))
	}
	visitors.Wait()
	t.Logf("%d operations: %v", c.operations(), c.tally)
	if c.operations() < operations || c.tally["failed"] > c.tally["join"]/50 {
		t.Error("too few visits went through")
	}
	for _, sort := range []string{"leave", "kill", "resume", "reload", "websocket", "malformed", "flood"} {
		if c.tally[sort] == 0 && (sort != "websocket" || c.hasTCP()) {
			t.Errorf("there was no %s", sort)
		}
	}
	for _, s := range stopSteady() {
		t.Logf("steady players: %.2f snapshots a second for %.0f s, input delay p99 %.0f ms", s.SnapshotsPerSecond, s.Seconds, s.InputDelayP99)
		if s.Joined != 2 || s.SnapshotsPerSecond < leastRate || s.Desyncs+s.Disconnects != 0 {
			t.Errorf("they noticed: %+v", s)
		}
	}

	var left [5]float64
	for range 60 { // seats are held for a while
		time.Sleep(time.Second)
		extra := float64(max(runtime.NumGoroutine()-goroutines, 0))
		left = [5]float64{extra, l.Metric("rooms"), l.Metric("players"), l.Metric("spectators"), l.Metric("connections")}
		if left == [5]float64{} {
			break
		}
	}
	after := liveHeap()
	t.Logf("goroutines, rooms, players, spectators and connections left: %v; heap %d KiB, from %d", left, after>>10, heap>>10)
	if left != [5]float64{} || after > heap+heapSlack {
		_ = pprof.Lookup("goroutine").WriteTo(os.Stderr, 1)
		t.Error("the server is not back where it began")
	}
}

// playSteadily seats two bots on good links in each of the rooms that visitors also come to.
func playSteadily(t *testing.T, l *servertest.Lab, open func() (net.PacketConn, error)) (stop func() []bots.Summary) {
	ctx, cancel := context.WithCancel(t.Context())
	summaries := make([]bots.Summary, steadyRooms)
	var playing sync.WaitGroup
	for i := range summaries {
		options := client.Options{Room: steadyRoom(i), Pin: l.Pin(), ListenPacket: open}
		crowd, err := bots.Join(ctx, bots.Options{Address: l.Addr(), Players: 2, Client: options})
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(250 * time.Millisecond) // out of the lobby
		playing.Go(func() { summaries[i] = crowd.Play(ctx, time.Hour, nil) })
	}
	return func() []bots.Summary {
		cancel()
		playing.Wait()
		return summaries
	}
}

func steadyRoom(n int) string { return fmt.Sprint("steady-", n%steadyRooms) }

func liveHeap() uint64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only sets pooled buffers aside
	runtime.ReadMemStats(&m)
	return m.HeapAlloc
}

// stockGoroutines has the runtime make n goroutines' records before the heap is
// first measured. It reuses them and never frees them, which would look like a leak.
func stockGoroutines(n int) {
	var all, started sync.WaitGroup
	end := make(chan struct{})
	for range n {
		started.Add(1)
		all.Go(func() { started.Done(); <-end })
	}
	started.Wait()
	close(end)
	all.Wait()
}
