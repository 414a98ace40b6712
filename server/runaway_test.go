package server_test

import (
	"regexp"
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

// withHogs runs a test on two cores, where each tick of a marked room takes a
// time, and the process is busy on a share of one core for each such room.
func withHogs(t *testing.T, tick time.Duration, share float64, test func(*testing.T, *lab)) {
	const slice = 5 * time.Millisecond
	var used atomic.Int64
	var over atomic.Bool
	defer server.SampleWith(func(s load.Sample) load.Sample {
		s.Cores, s.CPU, s.Handshakes = 2, time.Duration(used.Load()), 0
		return s
	})()
	plugin := misbehave(func(uint32) {
		for left := tick; left > 0 && !over.Load(); left -= slice {
			time.Sleep(slice)
			used.Add(int64(share * float64(slice)))
		}
	})
	synctest.Test(t, func(t *testing.T) {
		defer over.Store(true)
		test(t, servertest.StartAsGiven(t, server.Config{Rules: rules(t, "", plugin), Game: invulnerable}))
	})
}

func TestARunawayRoomTurnsNobodyAway(t *testing.T) {
	for tick, log := range map[time.Duration]string{
		25 * time.Millisecond:  "", // slow, but it can be played
		60 * time.Millisecond:  "too slow to play.* room=DOOMED system=culprit",
		900 * time.Millisecond: "too slow to play.* room=DOOMED system=culprit",
		time.Hour:              "does not return.* room=DOOMED system=culprit",
	} {
		withHogs(t, tick, 1, func(t *testing.T, l *lab) {
			victim := l.Join(good, client.Options{Room: "doomed", Skin: hogSkin})
			l.Join(good, inRoom)
			victim.PrepareReady(true)
			for range 7 {
				time.Sleep(2 * time.Second)
				_ = l.Join(good, client.Options{}).Close()
				if load := l.Metric("load"); load > 0.1 {
					t.Errorf("with a tick of %v the load is %.2f", tick, load)
				}
			}
			if closed := servertest.Reason(victim.Err()) == wire.ReasonCrash; closed != (log != "") || !regexp.MustCompile(log).MatchString(l.Log()) {
				t.Errorf("with a tick of %v the room gives %v", tick, victim.Err())
			}
		})
	}
}

func TestARoomThatWaitsForAProcessorIsNoRunaway(t *testing.T) {
	withHogs(t, 60*time.Millisecond, 0.25, func(t *testing.T, l *lab) {
		var players []*player
		for _, code := range []string{"a", "b", "c", "d", "e", "f", "g", "h"} {
			players = append(players, l.Join(good, client.Options{Room: code, Skin: hogSkin}))
		}
		l.Play(players...)
		time.Sleep(15 * time.Second)
		if l.Metric("rooms") != 8 || !l.Overloaded() {
			t.Errorf("%v rooms are left, at a load of %v", l.Metric("rooms"), l.Metric("load"))
		}
	})
}
