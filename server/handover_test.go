package server_test

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func storing(t *testing.T) server.Config {
	return recording(t, server.Config{Game: game.Options{Seed: 1, Wave: 5, Invulnerable: true}})
}

// handOver stops the server, which must not have to wait for a match.
func handOver(l *lab) {
	l.T.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	cancel() // as with --drain-timeout 0
	began := time.Now()
	if err := l.HandOver(ctx); err != nil || time.Since(began) > 2*time.Second {
		l.T.Fatalf("after %v: %v", time.Since(began), err)
	}
}

func storeFiles(l *lab) []string {
	files, _ := filepath.Glob(filepath.Join(l.Config.DataDir, "store", "*.db"))
	return files
}

func wantPlayingOn(l *lab, players ...*player) {
	l.T.Helper()
	for _, p := range players {
		from := p.View().Tick
		l.Until("the match goes on", func() bool { return p.View().Tick > from+30 })
	}
}

func TestAMatchOutlivesARestart(t *testing.T) {
	withLab(t, storing(t), func(t *testing.T, l *lab) {
		ada, bo := l.Join(good, client.Options{Room: "test", Name: "Ada", Skin: 3}), l.Join(bad, inRoom)
		watcher := l.Join(good, client.Options{Room: "test", Spectate: true})
		l.Play(ada, bo)
		weave(20, ada, bo)
		for _, downtime := range []time.Duration{3 * time.Second, time.Minute} {
			before, room := ada.View(), ada.Room()
			score := ship(ada, ada).Values[wire.ShipScore] + ship(bo, ada).Values[wire.ShipScore]
			handOver(l)
			if info, err := os.Stat(storeFiles(l)[0]); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
				t.Errorf("the stored room is %v (%v), want it private", info.Mode(), err)
			}
			time.Sleep(downtime)
			servertest.Take[*client.View](ada)
			stopped := ada.View().Tick
			l.Restart()
			wantPlayingOn(l, ada, bo, watcher)
			if views := slices.DeleteFunc(servertest.Take[*client.View](ada), func(v *client.View) bool { return v.Forced }); views[0].Tick < stopped || views[0].Tick > stopped+3 {
				t.Errorf("it stopped at tick %d, and went on at %d", stopped, views[0].Tick)
			}
			after := ada.View()
			if now := ship(ada, ada).Values[wire.ShipScore] + ship(bo, ada).Values[wire.ShipScore]; score == 0 || now < score || after.Match != before.Match {
				t.Errorf("match %d with %d points became match %d with %d", before.Match, score, after.Match, now)
			}
			if now := ada.Room(); now.Host != room.Host || !slices.Equal(now.Seats, room.Seats) {
				t.Errorf("the room was %+v, and is %+v", room, now)
			}
			weave(3, ada, bo)
		}
		if s := ada.Stats(); s.Desyncs+bo.Stats().Desyncs != 0 || l.Metric("rooms_arrived_total") != 1 {
			t.Errorf("stats %+v", s)
		}
		wantOneReplay(l, ada)
		if files := storeFiles(l); len(files) != 0 {
			t.Errorf("the match has ended, and left %q", files)
		}
	})
}

// wantOneReplay closes the server, which must leave one replay of all that a player has seen.
func wantOneReplay(l *lab, p *player) {
	l.T.Helper()
	ticks := int(p.View().Tick)
	_ = l.Close()
	r := openReplays(l, 1)[0]
	if result, err := r.Verify(l.T.Context()); err != nil || result.Ticks < ticks || r.Info().FromSave || r.Info().EndsEarly {
		l.T.Errorf("%d ticks of %d verify (%v): %+v", result.Ticks, ticks, err, r.Info())
	}
}

func TestAMatchThatWasTakenUpWaitsForItsPlayers(t *testing.T) {
	for name, c := range map[string]struct {
		then        func(host *player)
		least, most time.Duration
	}{
		"for ten minutes":         {func(*player) { time.Sleep(9 * time.Minute) }, 590 * time.Second, 600 * time.Second},
		"unless the host goes on": {func(host *player) { host.PreparePause(false) }, 0, time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			withLab(t, storing(t), func(t *testing.T, l *lab) {
				ada, bo := l.Join(good, inRoom), l.Join(good, inRoom)
				l.Play(ada, bo)
				weave(2, ada, bo)
				handOver(l)
				tick := ada.View().Tick
				_ = bo.Close() // with no server to hear of it
				l.Restart()
				time.Sleep(5 * time.Second)
				if v := ada.View(); v.Mode != wire.Paused || v.Tick > tick+3 {
					t.Errorf("it is %v at tick %d, want it paused at %d", v.Mode, v.Tick, tick)
				}
				if room := ada.Room(); len(room.Awaited) != 1 || room.Awaited[0] != 2 || time.Until(room.WaitsUntil).Round(10*time.Second) < 590*time.Second {
					t.Errorf("it is told that the room waits for %v, for %v", room.Awaited, time.Until(room.WaitsUntil))
				}
				began := time.Now()
				c.then(ada)
				l.Until("it goes on", func() bool { return ada.Mode() == wire.Playing })
				if took := time.Since(began); took < c.least || took > c.most || ada.View().Tick > tick+60 {
					t.Errorf("it went on after %v more, at tick %d", took, ada.View().Tick)
				}
				l.Until("the seat is given up", func() bool { return len(ada.Room().Seats) == 1 })
			})
		})
	}
}

func TestEveryModeGoesOn(t *testing.T) {
	t.Run("after a deploy", func(t *testing.T) { everyModeGoesOn(t, handOver) })
	t.Run("after a crash", func(t *testing.T) { everyModeGoesOn(t, (*lab).Kill) })
}

func everyModeGoesOn(t *testing.T, stop func(*lab)) {
	withLab(t, storing(t), func(t *testing.T, l *lab) {
		ready, idle := l.Join(good, client.Options{Room: "lobby"}), l.Join(good, client.Options{Room: "lobby"})
		paused, public := l.Join(good, client.Options{Room: "paused"}), l.Join(good, client.Options{})
		ready.PrepareReady(true)
		l.Play(paused)
		paused.PreparePause(true)
		time.Sleep(time.Second)
		stop(l)
		l.Restart()
		time.Sleep(3 * time.Second)
		if paused.Mode() != wire.Paused || ready.Mode() != wire.Lobby || !idle.Room().Seats[0].Ready {
			t.Errorf("the modes are %v and %v, and the lobby is %+v", paused.Mode(), ready.Mode(), idle.Room())
		}
		if newcomer := l.Join(good, client.Options{}); newcomer.Player() != 2 || public.Err() != nil {
			t.Errorf("quick play gave seat %d; the first is %v", newcomer.Player(), public.Err())
		}
		l.Play(idle)
		paused.PreparePause(false)
		wantPlayingOn(l, ready, paused)
	})
}

func TestAMatchMovesToABuildWithOtherPlugins(t *testing.T) {
	type before struct{ Old int }
	config := storing(t)
	config.Rules = rules(t, "ship.speed = 123", &enemy.Kind[before]{Name: "old", Health: 1, Looks: []enemy.Look{{Shape: "box"}}})
	config.Game.Spawn = "basic"
	withLab(t, config, func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		l.Play(ada)
		weave(5, ada)
		handOver(l)
		l.Config.Rules = rules(t, "", []ecs.Plugin{&enemy.Kind[struct{}]{Name: "new", Health: 1, Looks: []enemy.Look{{Shape: "box"}}}}...)
		l.Restart()
		wantPlayingOn(l, ada)
		c := ada.View().Catalogue
		if last := c.Kinds[len(c.Kinds)-1].Name; last != "new" || c.ShipSpeed != 12300 || ada.Stats().Desyncs != 0 {
			t.Errorf("the last kind is %q and the ship's speed %v, want the new kind under the match's own tuning", last, c.ShipSpeed)
		}
		if !strings.Contains(l.Log(), `level=WARN msg="a room that was taken up has changed"`) {
			t.Errorf("no change was logged:\n%s", l.Log())
		}
	})
}

// blockStore puts a file in the way of the store's folder, until mend is called.
func blockStore(t *testing.T, config server.Config) (mend func()) {
	path := filepath.Join(config.DataDir, "store")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return func() { _ = os.Remove(path) }
}

func TestWithNoStoreAMatchPlaysOnAndIsDrained(t *testing.T) {
	config := storing(t)
	blockStore(t, config)
	withLab(t, config, func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		l.Play(ada)
		ctx, cancel := context.WithTimeout(context.Background(), 70*time.Second)
		defer cancel()
		done := make(chan error)
		go func() { done <- l.HandOver(ctx) }()
		from := ada.View().Tick
		time.Sleep(20 * time.Second)
		if ticks := ada.View().Tick - from; ticks < 20*60-3 || l.Metric("unstored_rooms") != 1 || l.Metric("failed_store_writes_total") == 0 {
			t.Errorf("%d ticks ran in 20 s, with %v rooms unstored", ticks, l.Metric("unstored_rooms"))
		}
		if left := time.Until(ada.Room().StopsBy); left.Round(time.Second) != 50*time.Second {
			t.Errorf("the player is told that the server stops in %v", left)
		}
		if l.Metric("failed_hand_overs_total") != 1 || <-done == nil || len(servertest.Take[client.Notice](ada)) != 1 || strings.Count(l.Log(), "rooms cannot be stored") != 1 {
			t.Errorf("the match was not drained, with one warning:\n%s", l.Log())
		}
		wantReason(t, ada.Err(), wire.ReasonDraining)
	})
}

func TestARoomThatCannotBeSavedCostsTheOthersNothing(t *testing.T) {
	config, tooLarge := storing(t), make([]byte, 64<<20)
	config.Rules = rules(t, "", ecs.NewPlugin("hoarder", 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddNote(ecs.Note{Name: "hoard", Load: func([]byte) ([]string, error) { return nil, nil }, Save: func() []byte {
			if s, ok := g.Ship(1); ok && s.Look == 6 {
				return tooLarge
			}
			return nil
		}})
	}))
	withLab(t, config, func(t *testing.T, l *lab) {
		ada, hoarder := l.Join(good, inRoom), l.Join(good, client.Options{Room: "large"})
		l.Play(ada, hoarder)
		_ = hoarder.PrepareSkin(6)
		time.Sleep(time.Second)
		from := hoarder.View().Tick
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if l.HandOver(ctx) == nil || hoarder.View().Tick < from+120 {
			t.Errorf("the room played %d more ticks, and should have played on until the deadline", hoarder.View().Tick-from)
		}
		l.Restart()
		wantPlayingOn(l, ada)
		wantReason(t, hoarder.Err(), wire.ReasonDraining)
	})
}

func TestAHandOverWaitsForAStoreThatComesBack(t *testing.T) {
	config := storing(t)
	mend := blockStore(t, config)
	withLab(t, config, func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		l.Play(ada)
		time.AfterFunc(8*time.Second, mend)
		if err := l.HandOver(t.Context()); err != nil {
			t.Fatal(err)
		}
		l.Restart()
		wantPlayingOn(l, ada)
		if notices := servertest.Take[client.Notice](ada); len(notices) != 0 || !strings.Contains(l.Log(), "rooms are stored again") {
			t.Errorf("the player was told %v:\n%s", notices, l.Log())
		}
		wantOneReplay(l, ada)
	})
}

func TestARoomIsLeftAloneByOtherGamesAndTokenRules(t *testing.T) {
	key := make([]byte, 32)
	for name, change := range map[string]func(*server.Config){
		"another game": func(c *server.Config) {
			c.Rules = rules(t, "", &game.Design{Name: "other", BuiltinEnemies: true, BuiltinWaves: true})
		},
		"other token rules": func(c *server.Config) { c.JoinKey = key },
	} {
		withLab(t, storing(t), func(t *testing.T, l *lab) {
			ada, bo := l.Join(good, inRoom), l.Join(good, inRoom)
			l.Play(ada, bo)
			weave(2, ada, bo)
			own := l.Config
			handOver(l)
			ada.Host.Cut(true, true)
			change(&l.Config)
			l.Restart()
			l.Until("the other server answers", func() bool { return bo.Err() != nil })
			wantReason(t, bo.Err(), wire.ReasonResume)
			_ = l.Close()

			l.Config = own
			l.Restart()
			ada.Host.Cut(false, false)
			l.Until("the room is back after "+name, func() bool { return l.Metric("resumes_total") == 1 })
		})
	}
}

func TestARoomThatNobodyReturnsToIsForgotten(t *testing.T) {
	withLab(t, storing(t), func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		l.Play(ada)
		handOver(l)
		_ = ada.Close()
		time.Sleep(12 * time.Minute)
		l.Restart()
		if bo := l.Join(good, inRoom); bo.Player() != 1 || l.Metric("rooms_arrived_total") != 0 {
			t.Errorf("a newcomer is player %d", bo.Player())
		}
	})
}
