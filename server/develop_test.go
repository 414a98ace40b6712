package server_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

func developing(t *testing.T, plugins ...ecs.Plugin) server.Config {
	return server.Config{Rules: rules(t, "", plugins...), Game: invulnerable, DataDir: t.TempDir(), Develop: &server.Develop{}}
}

// developer is a second player, who has the tools. The Go client has none.
func developer(l *lab) (ada *player, use func(proto.Tool), raw *servertest.Raw) {
	ada = l.Join(good, inRoom)
	raw, _ = l.Hello(proto.Hello{Room: "test"})
	raw.Say(&proto.Ready{On: true})
	l.Play(ada)
	return ada, func(tool proto.Tool) {
		raw.Say(&proto.UseTool{Tool: tool})
		time.Sleep(300 * time.Millisecond)
	}, raw
}

func TestADeveloperStepsSlowsAndGoesBack(t *testing.T) {
	withLab(t, developing(t), func(t *testing.T, l *lab) {
		ada, use, _ := developer(l)
		use(proto.ToolStep)
		marked, start := ada.View().Tick, ship(ada, ada).Pos
		use(proto.ToolMark)
		for range proto.TicksPerCycle { // the Go client shows only whole cycles
			use(proto.ToolStep)
		}
		if v := ada.View(); v.Mode != wire.Paused || v.Tick != marked+3 {
			t.Errorf("three steps from tick %d lead to %d, %v", marked, v.Tick, v.Mode)
		}

		use(proto.ToolSlow)
		ada.PreparePause(false)
		ada.PrepareKeys(wire.Right)
		time.Sleep(5 * time.Second)
		if way := (ship(ada, ada).Pos.X - start.X).Pixels(); way < 185 || way > 200 {
			t.Errorf("five seconds of slow motion take the ship %.0f px, want one second's 200", way)
		}

		use(proto.ToolStep)
		use(proto.ToolBack)
		if ada.View().Tick != marked || ship(ada, ada).Pos != start || ada.Stats().Desyncs != 0 {
			t.Errorf("going back leads to tick %d, with the ship at %v", ada.View().Tick, ship(ada, ada).Pos)
		}
	})
}

func TestOnlyADevelopersServerHasTools(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		ada, use, raw := developer(l)
		use(proto.ToolStep)
		if notice := servertest.Expect[*proto.Notice](raw); ada.Mode() != wire.Playing || !strings.Contains(notice.Text, "no developer's tools") {
			t.Errorf("the mode is %v, and the notice %q", ada.Mode(), notice.Text)
		}
	})
}

func TestAfterAPanicTheNextBuildGoesOnFromJustBefore(t *testing.T) {
	trap := func(at uint32) ecs.Plugin {
		return everyTick("trap", func(w *ecs.World, _ *systems.Game) {
			if w.Tick() == at {
				panic("sprung")
			}
		})
	}
	config, reports := developing(t, trap(400)), make(chan string, 1)
	config.Develop.Panicked = func(report string) { reports <- report }
	withLab(t, config, func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		l.Play(ada)
		l.Until("it pauses", func() bool { return ada.Mode() == wire.Paused })
		report := <-reports
		if tick := ada.View().Tick; tick < 280 || tick > 340 || !strings.Contains(report, `"trap" panicked in tick 400: sprung`) || !strings.Contains(report, "develop_test.go") {
			t.Errorf("it stands at tick %d, with the report:\n%s", tick, report)
		}
		handOver(l)
		l.Config.Rules = rules(t, "ship.speed = 123", trap(0))
		l.Restart()
		l.Until("it passes the panic", func() bool { return ada.View().Tick > 500 })
		if speed := ada.View().Catalogue.ShipSpeed; speed != 12300 {
			t.Errorf("the ship's speed is %v, want the new tuning's", speed)
		}
	})
}

func TestSlowMotionKeepsTheChosenSpeed(t *testing.T) {
	withLab(t, developing(t), func(t *testing.T, l *lab) {
		ada, use, _ := developer(l)
		use(proto.ToolMark)
		ada.PrepareSpeed(150)
		l.Until("the speed is set", func() bool { return ada.Room().Speed == 150 })
		use(proto.ToolSlow)
		time.Sleep(3 * time.Second) // in which the room saves its world
		use(proto.ToolBack)
		slow := ada.Room().Speed
		if use(proto.ToolSlow); slow != 20 || ada.Room().Speed != 150 {
			t.Errorf("the speed is %d%% in slow motion and %d%% after it, want 20 and 150", slow, ada.Room().Speed)
		}
	})
}

func TestAnEndlessLoopIsNamedAndTheNextBuildGoesOnFromJustBefore(t *testing.T) {
	var over atomic.Bool
	spin := func(at uint32) ecs.Plugin {
		return everyTick("spin", func(w *ecs.World, _ *systems.Game) {
			for w.Tick() == at && !over.Load() {
				time.Sleep(time.Second / 4) // so that virtual time passes
			}
		})
	}
	config, reports := developing(t, spin(400)), make(chan string, 1)
	config.Develop.Panicked = func(report string) { reports <- report }
	withLab(t, config, func(t *testing.T, l *lab) {
		defer over.Store(true)
		ada := l.Join(good, inRoom)
		l.Play(ada)
		l.Until("it is reported", func() bool { return len(reports) > 0 })
		report := <-reports
		time.Sleep(10 * time.Second)
		if v := ada.View(); v.Mode != wire.Paused || v.Tick < 280 || v.Tick > 340 ||
			!strings.Contains(report, `"spin" does not return in tick 400`) || !strings.Contains(report, "develop_test.go:") {
			t.Errorf("it is %v at tick %d, with the report:\n%s", v.Mode, v.Tick, report)
		}
		handOver(l)
		l.Config.Rules = rules(t, "", spin(0))
		l.Restart()
		l.Until("it passes the loop", func() bool { return ada.View().Tick > 500 })
	})
}

func TestABuildThatLosesALivingEnemyPausesAndSaysSo(t *testing.T) {
	fight := func(boss string) ecs.Plugin {
		kind := &enemy.Kind[struct{}]{Name: boss, Health: 500, Looks: []enemy.Look{{Shape: "box"}}}
		return &stage.Campaign{Name: "quest", Stages: []script.Step{script.Seq(script.Spawn(kind), script.Until(script.Cleared))}}
	}
	config, reports := developing(t, fight("warden")), make(chan string, 1)
	config.Develop.Panicked = func(report string) { reports <- report }
	withLab(t, config, func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		l.Play(ada)
		for _, build := range []struct {
			boss string
			want wire.Mode
		}{{"warden", wire.Playing}, {"keeper", wire.Paused}} {
			time.Sleep(time.Second)
			handOver(l)
			l.Config.Rules = rules(t, "", fight(build.boss))
			l.Restart()
			if time.Sleep(10 * time.Second); ada.Mode() != build.want {
				t.Fatalf("with a boss called %s the match is %v", build.boss, ada.Mode())
			}
		}
		if len(reports) == 0 || !strings.Contains(<-reports, "warden is gone") {
			t.Error("no report names the warden")
		}
	})
}
