package server_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/replay"
	"github.com/sortie-engine/sortie/systems"
)

func recording(t *testing.T, config server.Config) server.Config {
	config.DataDir, config.Replays.Record = t.TempDir(), true
	return config
}

// openReplays opens the server's replays, and expects n.
func openReplays(l *lab, n int) (replays []*replay.Replay) {
	l.T.Helper()
	paths, _ := filepath.Glob(filepath.Join(l.Config.DataDir, "replays", "*"))
	if len(paths) != n {
		l.T.Fatalf("the replays are %q, want %d:\n%s", paths, n, l.Log())
	}
	for _, path := range paths {
		r, err := replay.Open(path)
		if err != nil {
			l.T.Fatal(err)
		}
		replays = append(replays, r)
	}
	return replays
}

func weave(seconds int, players ...*player) {
	rng := ecs.NewRand(1, "weave")
	for range 4 * seconds {
		for _, p := range players {
			p.PrepareKeys(wire.Keys(ecs.Between(rng, 0, 15)) | wire.Shoot)
		}
		time.Sleep(250 * time.Millisecond)
	}
}

func TestMatchRecordedUnderLossVerifies(t *testing.T) {
	config := recording(t, server.Config{
		Rules: rules(t, "waves.min_count = 30\nwaves.max_count = 30"), Game: game.Options{Seed: 1, Wave: 5, Invulnerable: true},
	})
	withLab(t, config, func(t *testing.T, l *lab) {
		passer := l.Join(good, client.Options{Room: "test", Name: "Passer"})
		ada, bo := l.Join(bad, client.Options{Room: "test", Name: "Ada", Skin: 3}), l.Join(bad, inRoom)
		weave(1, ada, bo)
		_ = passer.Close()
		l.Play(ada, bo)
		weave(8, ada, bo)
		ada.PrepareSpeed(170)
		late := l.Join(bad, client.Options{Room: "test", Name: "Late"})
		weave(8, ada, bo, late)
		_ = bo.Close()
		weave(3, ada, late)
		ada.PreparePause(true)
		l.Until("the match is paused", func() bool { return ada.Mode() == wire.Paused })
		weave(3, ada, late)
		seen, ticks := ship(ada, ada), int(ada.View().Tick)
		_ = l.Close()

		r := openReplays(l, 1)[0]
		result, err := r.Verify(t.Context())
		if err != nil || result.Ticks != ticks || result.Scores[2] != int(seen.Values[1]) || result.Scores[2] == 0 {
			t.Errorf("got %+v, %v; Ada saw %+v at tick %d", result, err, seen, ticks)
		}
		if info := r.Info(); info.EndsEarly || info.Room != "TEST" || info.Players[0].Name != "Late" || info.Players[1].Name != "Ada" {
			t.Errorf("%+v", info)
		}
	})
}

func TestLockstepMatchVerifies(t *testing.T) {
	withLab(t, recording(t, server.Config{Game: invulnerable}), func(t *testing.T, l *lab) {
		p := l.Join(good, client.Options{Lockstep: true})
		for i := range 200 {
			if p.PrepareKeys(wire.Keys(i % 16)); i%3 == 0 {
				p.PrepareFire()
			}
			if _, err := p.Step(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		_ = p.Close()
		time.Sleep(time.Second)
		r := openReplays(l, 1)[0]
		if result, err := r.Verify(t.Context()); err != nil || result.Ticks < 500 || r.Info().EndsEarly {
			t.Errorf("%+v, %v", result, err)
		}
	})
}

func TestVerifyCatchesANonDeterministicPlugin(t *testing.T) {
	dice := everyTick("dice", func(w *ecs.World, g *systems.Game) {
		if w.Tick() == 130 {
			g.Ships()[0].Score = rand.Int() >> 34
		}
	})
	withLab(t, recording(t, server.Config{Rules: rules(t, "", dice)}), func(t *testing.T, l *lab) {
		l.Play(l.Join(good, inRoom))
		time.Sleep(5 * time.Second)
		_, err := openReplays(l, 1)[0].Verify(t.Context(), dice)
		if e, ok := errors.AsType[*replay.MismatchError](err); !ok || e.Second != 3 {
			t.Errorf("got %v", err)
		}
	})
}

func TestFileIsNeverASecondBehind(t *testing.T) {
	withLab(t, recording(t, server.Config{Game: invulnerable}), func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		for range 20 {
			time.Sleep(170 * time.Millisecond)
			r := openReplays(l, 1)[0] // as a kill would leave it
			if result, err := r.Verify(t.Context()); err != nil || !r.Info().EndsEarly || int(p.View().Tick)-result.Ticks > 45 {
				t.Fatalf("%d of %d ticks: %v", result.Ticks, p.View().Tick, err)
			}
		}
	})
}

func TestEachMatchHasAFileThatDrainCloses(t *testing.T) {
	withLab(t, recording(t, server.Config{Rules: rules(t, deadly)}), func(t *testing.T, l *lab) {
		l.Join(good, client.Options{Room: "lobby"})
		p := l.Join(good, inRoom)
		l.Play(p)
		l.Until("the game is over", func() bool { return p.Mode() == wire.GameOver })
		l.Play(p)
		if err := l.Drain(context.Background()); err != nil {
			t.Fatal(err)
		}
		for _, r := range openReplays(l, 2) {
			if result, err := r.Verify(t.Context()); err != nil || result.Ticks == 0 || r.Info().EndsEarly {
				t.Errorf("%+v, %v", r.Info(), err)
			}
		}
		if regexp.MustCompile(`file=\S*replays/\S*TEST\.`).MatchString(l.Log()) {
			t.Error("a room code is in a path")
		}
	})
}

func TestCrashIsSavedAndReproduced(t *testing.T) {
	for name, fault := range map[string]func(){
		"panic": func() { panic("out of cheese") }, "goexit": runtime.Goexit, "hang": func() { time.Sleep(15 * time.Second) },
	} {
		// It takes the player's keys to get there.
		plugin := everyTick("culprit", func(_ *ecs.World, g *systems.Game) {
			if s, ok := g.Ship(1); ok && s.Pos.Y == 0 {
				fault()
			}
		})
		for _, record := range []bool{false, true} {
			config := server.Config{Rules: rules(t, "", plugin), DataDir: t.TempDir(), Replays: server.Replays{Record: record, Program: "'/my game'"}}
			withLab(t, config, func(t *testing.T, l *lab) {
				p := l.Join(good, inRoom)
				l.Play(p)
				time.Sleep(2 * time.Second)
				p.PrepareKeys(wire.Up)
				time.Sleep(20 * time.Second)
				tick := regexp.MustCompile(`system=culprit tick=(\d+)`).FindStringSubmatch(l.Log())
				file := regexp.MustCompile(`reproduce="'/my game' replay verify (\S+)"`).FindStringSubmatch(l.Log())
				if tick == nil || file == nil {
					t.Fatalf("%s:\n%s", name, l.Log())
				}
				r := openReplays(l, 1)[0]
				_, err := r.Verify(t.Context(), plugin)
				if e, ok := errors.AsType[*replay.CrashError](err); !ok || e.System != "culprit" || !strings.Contains(e.Error(), "tick "+tick[1]) {
					t.Errorf("%s at tick %s gives %v", name, tick[1], err)
				}
				if _, err := os.Stat(file[1]); err != nil || r.Info().CrashedIn != "culprit" {
					t.Errorf("%v, %+v", err, r.Info())
				}
				time.Sleep(20 * time.Second)
			})
		}
	}
}

func TestNothingIsWrittenUnasked(t *testing.T) {
	withLab(t, server.Config{DataDir: t.TempDir()}, func(_ *testing.T, l *lab) {
		l.Play(l.Join(good, inRoom))
		time.Sleep(3 * time.Second)
		_ = l.Close()
		openReplays(l, 0)
	})
}

func TestMatchGoesOnIfItCannotBeWritten(t *testing.T) {
	config := recording(t, server.Config{Game: invulnerable, Replays: server.Replays{DiskLimit: 4096}})
	withLab(t, config, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		weave(60, p)
		if n := strings.Count(l.Log(), "cannot record the match"); n != 1 || l.Metric("failed_recordings_total") != 1 || p.View().Tick < 3590 || l.Metric("late_ticks_total") > 0 {
			t.Errorf("at tick %d the log is:\n%s", p.View().Tick, l.Log())
		}
	})
}

func TestRecordingNeedsAFolder(t *testing.T) {
	if _, err := server.Start(server.Config{Replays: server.Replays{Record: true}}); err == nil || !strings.Contains(err.Error(), "no data folder") {
		t.Errorf("got %v", err)
	}
}
