package server_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/metrics/load"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// withLoad runs a test against a server whose simulation takes as much of its core as the test says.
func withLoad(t *testing.T, config server.Config, test func(l *lab, use func(percent int64))) {
	var share atomic.Int64
	var used time.Duration
	defer server.SampleWith(func(s load.Sample) load.Sample {
		used += load.Every * time.Duration(share.Load()) / 100
		s.Cores, s.CPU, s.Simulation, s.Snapshots, s.Handshakes = 1, used, used, 1e6*used.Seconds(), 0
		s.Ticks = s.Snapshots // as of many light rooms
		return s
	})()
	synctest.Test(t, func(t *testing.T) {
		test(servertest.StartAsGiven(t, config), func(percent int64) {
			share.Store(percent)
			time.Sleep(3 * time.Second)
		})
	})
}

func TestOverloadTurnsAwayNewRoomsThenNewcomersAndNeverThoseWhoResume(t *testing.T) {
	withLoad(t, server.Config{Game: invulnerable}, func(l *lab, use func(int64)) {
		wantReady := func(want int) {
			t.Helper()
			if status, body := l.Get("/readyz"); status != want || (l.Metric("overloaded") == 0) != (want == http.StatusOK) {
				t.Errorf("/readyz gives %d %q at a load of %v", status, body, l.Metric("load"))
			}
		}
		p := l.Join(good, inRoom)
		l.Play(p)
		use(70)
		wantReady(http.StatusOK)
		l.Join(good, client.Options{Room: "second"})

		use(83)
		wantReady(http.StatusServiceUnavailable)
		refuse(l, client.Options{}, wire.ReasonServerFull)
		refuse(l, client.Options{Room: "third"}, wire.ReasonServerFull)
		l.Join(good, inRoom)

		use(100)
		refuse(l, inRoom, wire.ReasonServerFull)
		refuse(l, client.Options{Room: "test", Spectate: true}, wire.ReasonServerFull)
		p.Host.Unplug()
		time.Sleep(5 * time.Second)
		if p.Err() != nil || l.Metric("resumes_total") != 1 || l.Metric("load") < 1.2 || !strings.Contains(l.Log(), "overloaded") {
			t.Errorf("resuming at a load of %v: %v", l.Metric("load"), p.Err())
		}

		use(40) // it may be only a lull
		wantReady(http.StatusServiceUnavailable)
		use(40)
		wantReady(http.StatusOK)
		l.Join(good, client.Options{})
	})
}

func TestSheddingCanBeTurnedOff(t *testing.T) {
	withLoad(t, server.Config{NoShedding: true}, func(l *lab, use func(int64)) {
		l.Join(good, inRoom)
		use(100)
		l.Join(good, client.Options{})
		if l.Overloaded() || l.Metric("load") < 1.2 {
			t.Errorf("the load is %v", l.Metric("load"))
		}
	})
}

func TestWhoeverTheQueueHasNoRoomForIsToldSo(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		l.PauseHandshakes(time.Minute)
		_, err := l.Dial(l.Network.Host(good), inRoom)
		if wantReason(t, err, wire.ReasonServerFull); l.Metric(`refusals_total{reason="handshake-queue"}`) == 0 || l.Metric("handshakes_total") != 0 {
			t.Error("it was not counted as a refusal by the queue")
		}
	})
}
