package soak_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"runtime/debug"
	"sync"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/cli/internal/bots"
)

var overloads = flag.Bool("overload", false, "overload a server on loopback, which takes two idle cores")

// leastUnderLoad is the snapshots a second that those who play must keep.
const leastUnderLoad = 19

// A throng is parties of bots that come to one server, and play until it ends.
type throng struct {
	*process
	ctx              context.Context
	stop             func()
	joining, playing sync.WaitGroup

	mu       sync.Mutex
	parties  []bots.Summary
	failures []error
}

func (p *process) throng() *throng {
	g := &throng{process: p}
	g.ctx, g.stop = context.WithTimeout(p.t.Context(), 2*time.Minute)
	return g
}

// send has a party of up to 16 join, all at once.
func (g *throng) send(players int) {
	g.joining.Add(1)
	g.playing.Go(func() {
		crowd, err := bots.Join(g.ctx, bots.Options{Address: g.Address, Players: players, Client: client.Options{Pin: g.Pin}})
		g.joining.Done()
		var summary bots.Summary
		if err == nil {
			time.Sleep(500 * time.Millisecond) // out of the lobby
			summary = crowd.Play(g.ctx, time.Hour, nil)
		}
		g.mu.Lock()
		defer g.mu.Unlock()
		g.parties, g.failures = append(g.parties, summary), append(g.failures, err)
	})
}

// end has the bots leave, and checks that each played well or was told why not.
func (g *throng) end(who string) (admitted, refused int) {
	g.stop()
	g.playing.Wait()
	least, sum, delay, disconnects := math.Inf(1), 0.0, 0.0, int64(0)
	for _, s := range g.parties {
		admitted, refused, disconnects = admitted+s.Joined, refused+s.Refusals[wire.ReasonServerFull], disconnects+s.Disconnects
		if s.Refused != s.Refusals[wire.ReasonServerFull] || s.Desyncs > 0 {
			g.t.Errorf("%s: %+v", who, s)
		}
		if s.Joined > 0 {
			least, delay = min(least, s.SnapshotsPerSecond), max(delay, s.InputDelayP99)
			sum += s.SnapshotsPerSecond * float64(s.Joined)
		}
	}
	g.t.Logf("%s: %d admitted, %d told server-full, %d disconnects; %.2f snapshots a second, and for the worst party %.2f and an input delay p99 of %.0f ms",
		who, admitted, refused, disconnects, sum/float64(admitted), least, delay)
	if err := errors.Join(g.failures...); err != nil {
		g.t.Errorf("%s: some got no answer: %.300v", who, err)
	}
	if admitted == 0 || disconnects > 0 || least < leastUnderLoad {
		g.t.Errorf("%s did not keep their game", who)
	}
	return admitted, refused
}

// heavyRoom opens one and starts its match.
func (p *process) heavyRoom(code string) (*client.Client, error) {
	c, err := client.Dial(p.t.Context(), p.Address, client.Options{Pin: p.Pin, Room: code, Skin: heavySkin})
	if err == nil {
		p.t.Cleanup(func() { _ = c.Close() })
		c.PrepareReady(true)
		c.Send()
	}
	return c, err
}

func overload(t *testing.T, heavyTick time.Duration) *process {
	if !*overloads {
		t.Skip(`run by "make soak"`)
	}
	before := debug.SetGCPercent(400) // lest the bots' own collections show as the server's
	t.Cleanup(func() { debug.SetGCPercent(before) })
	return startProcess(t, heavyTick)
}

func TestOverloadByThreeTimesTooMany(t *testing.T) {
	// A bot costs about as much as a player of the built-in game, so a core of them could not
	// even measure a full server. This much more in each tick leaves them time.
	p := overload(t, 30*time.Microsecond)
	g := p.throng()
	const players, party, over = 2400, 12, 16 * time.Second
	beat := time.NewTicker(over * party / players)
	defer beat.Stop()
	for range players / party {
		g.send(party)
		<-beat.C
	}
	g.joining.Wait()
	ready, cpu := p.get("/readyz"), p.metric("process_cpu_seconds_total")
	time.Sleep(8 * time.Second)
	t.Logf("/readyz said %q; afterwards the load is %.2f, at %.0f%% of the core", ready, p.metric("sortie_load"), (p.metric("process_cpu_seconds_total")-cpu)/8*100)
	if admitted, refused := g.end("the crowd"); admitted+refused != players {
		t.Errorf("%d of %d had an answer", admitted+refused, players)
	}
}

func TestOverloadByThreeHundredAtOnce(t *testing.T) {
	p := overload(t, 0)
	seated, rush := p.throng(), p.throng()
	seated.send(16)
	time.Sleep(2 * time.Second)
	start := time.Now()
	for range 25 {
		rush.send(12)
	}
	rush.joining.Wait()
	t.Logf("all had an answer after %v", time.Since(start).Round(time.Millisecond))
	time.Sleep(4 * time.Second)
	seated.end("those seated")
	rush.end("the rush")
}

func TestOverloadByOneVeryHeavyRoom(t *testing.T) {
	p := overload(t, 50*time.Millisecond) // three cores' worth
	light := p.throng()
	for range 25 {
		light.send(4)
		light.joining.Wait()
	}
	if _, err := p.heavyRoom("heavy"); err != nil {
		t.Fatal(err)
	}
	time.Sleep(9 * time.Second) // it is closed at 10
	if p.metric("sortie_dropped_ticks_total") == 0 {
		t.Error("the heavy room is not too heavy")
	}
	light.end("the light rooms")
}

func TestOverloadByTwelveHeavyRooms(t *testing.T) {
	p := overload(t, 3*time.Millisecond) // 18% of the core each
	var rooms []*client.Client
	for i := range 12 {
		c, err := p.heavyRoom(fmt.Sprint("heavy-", i))
		if refused, ok := errors.AsType[*client.RefusedError](err); err != nil && (!ok || refused.Reason != wire.ReasonServerFull) {
			t.Fatal(err)
		}
		if err == nil {
			rooms = append(rooms, c)
		}
		time.Sleep(500 * time.Millisecond)
	}
	snapshots := func() (sum int64) {
		for _, c := range rooms {
			sum += c.Stats().Snapshots
		}
		return sum
	}
	before := snapshots()
	time.Sleep(4 * time.Second)
	rate, ready := float64(snapshots()-before)/4/float64(len(rooms)), p.get("/readyz")
	t.Logf("%d rooms admitted, with %.2f snapshots a second; /readyz says %q", len(rooms), rate, ready)
	if len(rooms) < 3 || rate < leastUnderLoad || ready != "overloaded\n" {
		t.Error("the server took too few or too many, or does not say that it is full")
	}
}
