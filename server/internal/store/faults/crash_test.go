//go:build unix

package faults_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/net/client"
)

const endless = 1 << 30

func TestARoomThatKillsItsProcessMakesNoCrashLoop(t *testing.T) {
	if testing.Short() {
		t.Skip("its work is done in other processes")
	}
	t.Parallel()
	f := startFleet(t, plan{nodes: 1, players: 8, matchTicks: endless})
	node, deaths := f.nodes[0], 0
	f.fill()
	f.join(node, client.Options{Room: "KILLER", Skin: killerSkin})
	f.until("the room is refused", func() bool {
		select {
		case <-node.exited:
			deaths++
			node.start()
		default:
		}
		return node.shows("unloadable_rooms_total 1")
	})
	f.playOn()
	if log := node.log(); deaths > 4 || strings.Count(log, "fatal error: stack overflow") != deaths || !strings.Contains(log, "room=KILLER error=") {
		t.Errorf("the server died %d times:\n%.3000s", deaths, log)
	}
}

func TestANodeThatWasCutOffGivesUpItsRoom(t *testing.T) {
	if testing.Short() {
		t.Skip("its work is done in other processes")
	}
	t.Parallel()
	f := startFleet(t, plan{nodes: 2, brokers: 1, players: 2, matchTicks: endless, lease: 2 * time.Second})
	f.fill()
	home, heir := f.nodes[0], f.nodes[1]
	if !home.shows("rooms 1") {
		home, heir = heir, home
	}
	f.players = append(f.players, f.join(heir, client.Options{Room: "ROOM0"})) // who knows the way back there
	f.playOn()
	home.signal(syscall.SIGUSR1)
	home.cables[0].cut.Store(true)
	f.until("the other node has the room", func() bool { return heir.shows("rooms 1") })
	home.signal(syscall.SIGUSR2)
	home.cables[0].cut.Store(false)
	f.until("the first has given it up", func() bool { return home.shows("rooms 0") })
	f.playOn()
	if log := home.log(); !strings.Contains(log, "another node has taken up a room") || !heir.shows("rooms 1") {
		t.Errorf("the log of the first is:\n%s", log)
	}
}

// BenchmarkCrash kills a node under 200 players. A lone server is started again at
// once, and a cluster's node only when its matches go on elsewhere.
func BenchmarkCrash(b *testing.B) {
	for _, p := range []plan{{nodes: 3, brokers: 1}, {nodes: 1}} {
		b.Run(fmt.Sprint("nodes-", p.nodes), func(b *testing.B) {
			p.players, p.matchTicks = 200, endless
			f := startFleet(b, p)
			f.fill()
			for i := 0; b.Loop(); i++ {
				time.Sleep(time.Second + rand.N(time.Second))
				node := f.nodes[i%p.nodes]
				node.stop(syscall.SIGKILL)
				if p.nodes > 1 {
					f.playOn()
				}
				node.start()
				f.playOn()
			}
			lost, gap := f.losses()
			b.ReportMetric(float64(slices.Max(lost)), "most-ticks-lost")
			b.ReportMetric(float64(gap.Milliseconds()), "ms-longest-gap")
		})
	}
}
