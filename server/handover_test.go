package server_test

import (
	"context"
	"flag"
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
	"github.com/sortie-engine/sortie/systems/enemy"
)

func storing(t *testing.T) server.Config {
	return recording(t, server.Config{Game: game.Options{Seed: 1, Wave: 5, Invulnerable: true}})
}

// handOver stops the server, which must not have to wait for a match.
func handOver(l *lab) {
	l.T.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if err := l.HandOver(ctx); err != nil {
		l.T.Fatal(err)
	}
}

func stored(l *lab, pattern string) []string {
	files, _ := filepath.Glob(filepath.Join(l.Config.DataDir, "rooms", pattern))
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
		for range 2 {
			before, room := ada.View(), ada.Room()
			score := ship(ada, ada).Values[wire.ShipScore] + ship(bo, ada).Values[wire.ShipScore]
			handOver(l)
			if info, err := os.Stat(stored(l, "*.room")[0]); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
				t.Errorf("the stored room is %v (%v), want it private", info.Mode(), err)
			}
			time.Sleep(3 * time.Second)
			l.Restart()
			wantPlayingOn(l, ada, bo, watcher)
			after := ada.View()
			if now := ship(ada, ada).Values[wire.ShipScore] + ship(bo, ada).Values[wire.ShipScore]; score == 0 || now < score || after.Match != before.Match {
				t.Errorf("match %d with %d points became match %d with %d", before.Match, score, after.Match, now)
			}
			if now := ada.Room(); now.Host != room.Host || !slices.Equal(now.Seats, room.Seats) {
				t.Errorf("the room was %+v, and is %+v", room, now)
			}
			weave(3, ada, bo)
		}
		if s := ada.Stats(); s.Desyncs+bo.Stats().Desyncs != 0 || len(stored(l, "*")) != 0 || l.Metric("rooms_arrived_total") != 1 {
			t.Errorf("stats %+v; files left: %q", s, stored(l, "*"))
		}
		ticks := int(ada.View().Tick)
		_ = l.Close()
		longest := 0
		for _, r := range openReplays(l, 3) { // each process wrote what it had
			if result, err := r.Verify(t.Context()); err == nil {
				longest = max(longest, result.Ticks)
			}
		}
		if longest < ticks {
			t.Errorf("%d ticks verify from the first, of %d", longest, ticks)
		}
	})
}

func TestAMovedMatchWaitsForItsPlayers(t *testing.T) {
	for name, c := range map[string]struct {
		then        func(host *player)
		least, most time.Duration
	}{
		"until the seat is lost":  {func(*player) {}, 14 * time.Second, 21 * time.Second},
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
				began := time.Now()
				c.then(ada)
				l.Until("it goes on", func() bool { return ada.Mode() == wire.Playing })
				if took := time.Since(began); took < c.least || took > c.most {
					t.Errorf("it went on after %v more", took)
				}
			})
		})
	}
}

func TestEveryModeMoves(t *testing.T) {
	withLab(t, storing(t), func(t *testing.T, l *lab) {
		ready, idle := l.Join(good, client.Options{Room: "lobby"}), l.Join(good, client.Options{Room: "lobby"})
		paused, public := l.Join(good, client.Options{Room: "paused"}), l.Join(good, client.Options{})
		ready.PrepareReady(true)
		l.Play(paused)
		paused.PreparePause(true)
		time.Sleep(time.Second)
		handOver(l)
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
		if !strings.Contains(l.Log(), "has changed") {
			t.Errorf("no change was logged:\n%s", l.Log())
		}
	})
}

func TestARoomThatCannotBeWrittenDrains(t *testing.T) {
	withLab(t, storing(t), func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		l.Play(ada)
		if err := os.WriteFile(filepath.Join(l.Config.DataDir, "rooms"), nil, 0o600); err != nil { // in the folder's way
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		done := make(chan error)
		go func() { done <- l.HandOver(ctx) }()
		wantPlayingOn(l, ada)
		if l.Metric("failed_hand_overs_total") != 1 || <-done == nil || len(servertest.Take[client.Notice](ada)) != 1 {
			t.Errorf("the match was not drained:\n%s", l.Log())
		}
		wantReason(t, ada.Err(), wire.ReasonDraining)
		l.Restart() // nor does that stop the next start
	})
}

func TestAStaleOrDamagedRoomIsSetAside(t *testing.T) {
	for cause, spoil := range map[string]func(file string, data []byte){
		"it is stale":                   func(string, []byte) { time.Sleep(3 * time.Minute) },
		"it is damaged: unexpected EOF": func(file string, data []byte) { _ = os.WriteFile(file, data[:len(data)/2], 0o600) },
		"it is damaged: gzip: invalid checksum": func(file string, data []byte) {
			data[len(data)-6] ^= 1
			_ = os.WriteFile(file, data, 0o600)
		},
	} {
		withLab(t, storing(t), func(t *testing.T, l *lab) {
			l.Play(l.Join(good, inRoom))
			handOver(l)
			file := stored(l, "*.room")[0]
			data, _ := os.ReadFile(file)
			spoil(file, data)
			l.Restart()
			if !strings.Contains(l.Log(), cause) || l.Metric("rooms") != 0 || len(stored(l, "*.aside")) != 1 || len(stored(l, "*.room")) != 0 {
				t.Errorf("the folder has %q, and the log should say %q:\n%s", stored(l, "*"), cause, l.Log())
			}
		})
	}
}

var addRoomFixture = flag.Bool("add-fixtures", false, "write the stored room of testdata, if it is missing")

// The file is never written again. Virtual time always begins at the same
// moment, so it does not go stale.
func TestARoomStoredInFormat1IsTakenUp(t *testing.T) {
	const fixture = "testdata/v1.room"
	if _, err := os.Stat(fixture); err != nil && *addRoomFixture {
		withLab(t, storing(t), func(t *testing.T, l *lab) {
			ada := l.Join(good, client.Options{Room: "test", Name: "Ada"})
			l.Play(ada)
			weave(10, ada)
			handOver(l)
			data, _ := os.ReadFile(stored(l, "*.room")[0])
			if err := os.WriteFile(fixture, data, 0o600); err != nil {
				t.Fatal(err)
			}
		})
	}
	config := storing(t)
	if err := os.CopyFS(filepath.Join(config.DataDir, "rooms"), os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	withLab(t, config, func(t *testing.T, l *lab) {
		bo := l.Join(good, inRoom)
		time.Sleep(time.Second)
		if seats := bo.Room().Seats; len(seats) != 2 || seats[0].Name != "Ada" || !seats[0].Away || bo.View().Tick < 600 {
			t.Errorf("at tick %d the seats are %+v:\n%s", bo.View().Tick, seats, l.Log())
		}
	})
}
