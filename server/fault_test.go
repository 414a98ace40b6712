package server_test

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems"
)

// hogSkin marks the room in which a test's plugin misbehaves.
const hogSkin = 6

func misbehave(how func(tick uint32)) ecs.Plugin {
	return everyTick("culprit", func(w *ecs.World, g *systems.Game) {
		if s, ok := g.Ship(1); ok && s.Look == hogSkin {
			how(w.Tick())
		}
	})
}

func hog() ecs.Plugin { return misbehave(func(uint32) { time.Sleep(20 * time.Millisecond) }) }

func TestFaultySystemEndsOnlyItsRoom(t *testing.T) {
	for name, c := range map[string]struct {
		fault func()
		log   string
	}{
		"panic":  {func() { panic("out of cheese") }, `panicked.* room=DOOMED system=culprit tick=30 panic="out of cheese"`},
		"goexit": {runtime.Goexit, `panicked.* room=DOOMED system=culprit tick=30`},
		"hang":   {func() { time.Sleep(15 * time.Second) }, `does not return.* room=DOOMED system=culprit tick=30`},
	} {
		t.Run(name, func(t *testing.T) {
			plugin := misbehave(func(tick uint32) {
				if tick == 30 {
					c.fault()
				}
			})
			withLab(t, server.Config{Rules: rules(t, "", plugin), Game: invulnerable}, func(t *testing.T, l *lab) {
				victim, other := l.Join(good, client.Options{Room: "doomed", Skin: hogSkin}), l.Join(good, inRoom)
				l.Play(victim, other)
				time.Sleep(10 * time.Second)
				wantReason(t, victim.Err(), wire.ReasonCrash)
				if !regexp.MustCompile(c.log).MatchString(l.Log()) {
					t.Errorf("the log lacks %q:\n%s", c.log, l.Log())
				}
				if s := other.Stats(); s.Snapshots < 199 || l.Metric("rooms") != 1 || l.Metric("players") != 1 {
					t.Errorf("the other room: %+v", s)
				}
				l.Join(good, client.Options{Room: "doomed"})
				time.Sleep(10 * time.Second)
			})
		})
	}
}

func TestSlowSystemIsNamedAndSlowsOnlyItsRoom(t *testing.T) {
	withLab(t, server.Config{Rules: rules(t, "", hog()), Game: invulnerable}, func(t *testing.T, l *lab) {
		slow, other := l.Join(good, client.Options{Skin: hogSkin}), l.Join(good, inRoom)
		l.Play(slow, other)
		time.Sleep(8 * time.Second)
		if n := len(regexp.MustCompile(`longer than a tick.* system=culprit`).FindAllString(l.Log(), -1)); n != 1 {
			t.Errorf("the system was logged %d times", n)
		}
		if l.Metric(`system_seconds_total{system="culprit"}`) < 5 || l.Metric(`slow_systems_total{system="culprit"}`) < 300 {
			t.Error("the metrics do not name the system")
		}
		if other.Stats().Snapshots < 159 || slow.Err() != nil {
			t.Errorf("%+v, %v", other.Stats(), slow.Err())
		}
	})
}

func TestDrainLetsMatchesFinish(t *testing.T) {
	withLab(t, server.Config{Rules: rules(t, strings.Replace(deadly, "first = 0", "first = 10", 1))}, func(t *testing.T, l *lab) {
		playing, waiting := l.Join(good, inRoom), l.Join(good, client.Options{})
		l.Play(playing)
		if status, _ := l.Get("/readyz"); status != http.StatusOK {
			t.Errorf("/readyz gives %d", status)
		}
		drained := make(chan error)
		go func() { drained <- l.Drain(context.Background()) }()
		time.Sleep(time.Second)
		ready, _ := l.Get("/readyz")
		healthy, _ := l.Get("/healthz")
		notices := servertest.Take[client.Notice](playing)
		if ready != http.StatusServiceUnavailable || healthy != http.StatusOK || len(notices) != 1 || notices[0].Code != "draining" || playing.Err() != nil {
			t.Errorf("ready %d, healthy %d, notices %v, %v", ready, healthy, notices, playing.Err())
		}
		wantReason(t, waiting.Err(), wire.ReasonDraining)
		refuse(l, inRoom, wire.ReasonDraining)
		if err := <-drained; err != nil || playing.Mode() != wire.GameOver {
			t.Errorf("the drain ended with %v in mode %v", err, playing.Mode())
		}
		wantReason(t, playing.Err(), wire.ReasonDraining)
	})
}

func TestDrainEndsAtItsDeadline(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		if err := l.Drain(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("Drain returned %v", err)
		}
		wantReason(t, p.Err(), wire.ReasonDraining)
	})
}

func TestEmptyServerDrainsAtOnce(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		start := time.Now()
		if err := l.Drain(context.Background()); err != nil || time.Since(start) != 0 {
			t.Errorf("%v after %v", err, time.Since(start))
		}
	})
}
