package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// resumedAt waits until a player is in a match after a given one, and returns its first tick that they saw.
func resumedAt(l *lab, p *player, match uint32) (tick uint32) {
	l.T.Helper()
	l.Until("the match is back", func() bool {
		for _, v := range servertest.Take[*client.View](p) {
			if v.Match > match && tick == 0 {
				tick = v.Tick
			}
		}
		return tick != 0
	})
	return tick
}

func TestACrashLosesLessThanASecondWheneverItComes(t *testing.T) {
	withLab(t, storing(t), func(t *testing.T, l *lab) {
		ada, bo := l.Join(good, client.Options{Room: "test", Name: "Ada", Skin: 3}), l.Join(good, inRoom)
		l.Play(ada, bo)
		most := uint32(0)
		for crash := range 8 {
			weave(17, ada, bo)
			time.Sleep(time.Duration(crash) * 70 * time.Millisecond)
			before, room := ada.View(), ada.Room()
			l.Restart()
			tick := resumedAt(l, ada, before.Match)
			wantPlayingOn(l, ada, bo)
			if now := ada.Room(); tick+60 < before.Tick || len(now.Seats) != 2 || now.Seats[0] != room.Seats[0] {
				t.Fatalf("it went from tick %d to %d, with the seats %+v", before.Tick, tick, now.Seats)
			}
			most = max(most, before.Tick-min(tick, before.Tick))
		}
		if t.Logf("at most %d ticks were lost", most); strings.Contains(l.Log(), "level=WARN") || ada.Stats().Desyncs != 0 {
			t.Errorf("%+v\n%s", ada.Stats(), l.Log())
		}
		wantOneReplay(l, ada)
	})
}

func TestAfterACrashAnotherBuildStartsFromTheCheckpoint(t *testing.T) {
	withLab(t, storing(t), func(t *testing.T, l *lab) {
		ada, gone := l.Join(good, inRoom), l.Join(good, inRoom)
		l.Play(ada, gone)
		weave(3, ada)
		late := l.Join(good, inRoom)
		_ = gone.Close()
		weave(3, ada)
		before := ada.View()
		l.Kill()
		defer server.BuildIs("another")()
		l.Restart()
		if tick := resumedAt(l, ada, before.Match); tick > 60 || !strings.Contains(l.Log(), "another build wrote its journal") {
			t.Errorf("it went from tick %d to %d:\n%s", before.Tick, tick, l.Log())
		}
		wantPlayingOn(l, ada, late)
		_, stayed := ada.View().Ship(gone.Player())
		if _, came := ada.View().Ship(late.Player()); stayed || !came {
			t.Errorf("the ship of who left is there: %v; and of who came: %v", stayed, came)
		}
		wantOneReplay(l, ada)
	})
}

func TestAMatchThatHasEndedDoesNotEndAgain(t *testing.T) {
	config := storing(t)
	config.Game.Invulnerable = false
	withLab(t, config, func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		l.Play(ada)
		for ada.Mode() != wire.GameOver {
			time.Sleep(5 * time.Millisecond)
		}
		before := ada.View()
		l.Restart()
		if tick := resumedAt(l, ada, before.Match); tick != before.Tick || ada.Mode() != wire.GameOver {
			t.Errorf("it ended at tick %d, and is %v at %d", before.Tick, ada.Mode(), tick)
		}
		wantOneReplay(l, ada)
	})
}

func TestARoomThatCannotBeLoadedIsKeptForARollback(t *testing.T) {
	hang := make(chan struct{})
	for cause, onRestore := range map[string]func(){
		"its game panics: no": func() { panic("no") },
		"its game hangs":      func() { <-hang },
	} {
		withLab(t, storing(t), func(t *testing.T, l *lab) {
			hang = make(chan struct{})
			defer close(hang)
			ada := l.Join(good, inRoom)
			l.Play(ada)
			weave(2, ada)
			handOver(l)
			l.Config.Rules = rules(t, "", ecs.NewPlugin("faulty", 1, func(w *ecs.World) { w.OnRestore(onRestore) }))
			l.Restart()
			time.Sleep(8 * time.Second)
			l.Play(l.Join(good, client.Options{Room: "other"}))
			if l.Metric("unloadable_rooms_total") != 1 || strings.Count(l.Log(), "level=ERROR") != 1 || !strings.Contains(l.Log(), cause) {
				t.Errorf("the log should say once that %s:\n%s", cause, l.Log())
			}
			handOver(l)
			l.Config.Rules = nil
			l.Restart()
			wantPlayingOn(l, ada)
			if ada.Stats().Desyncs != 0 {
				t.Errorf("%+v", ada.Stats())
			}
		})
	}
}
