package server_test

import (
	"cmp"
	"slices"
	"testing"
	"testing/synctest"

	"go.uber.org/goleak"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type (
	lab    = servertest.Lab
	player = servertest.Player
)

var (
	good, bad    = servertest.Good, servertest.Bad
	inRoom       = client.Options{Room: "test"}
	invulnerable = game.Options{Seed: 1, Invulnerable: true}
)

// withLab runs a test against a server, in virtual time.
func withLab(t *testing.T, config server.Config, test func(*testing.T, *lab)) {
	synctest.Test(t, func(t *testing.T) { test(t, servertest.Start(t, config)) })
}

func rules(t *testing.T, tuning string, plugins ...ecs.Plugin) *game.Rules {
	r, err := game.NewRules(plugins...)
	if err == nil {
		r, err = r.Tune([]byte(tuning))
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// everyTick is a plugin whose one system has its name, and runs last in each tick.
func everyTick(name string, run func(*ecs.World, *systems.Game)) ecs.Plugin {
	return ecs.NewPlugin(name, 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddSystem(ecs.System{Name: name, Stage: ecs.Broadcast, Run: func(*ecs.Rand) { run(w, g) }})
	})
}

func entities(p *player) []wire.Entity {
	return slices.SortedFunc(slices.Values(p.View().Entities), func(a, b wire.Entity) int { return cmp.Compare(a.ID, b.ID) })
}

// ship returns one player's ship as another sees it.
func ship(of, seenBy *player) wire.Entity {
	e, _ := seenBy.View().Ship(of.Player())
	return e
}

func wantReason(t *testing.T, err error, want wire.Reason) {
	t.Helper()
	if servertest.Reason(err) != want {
		t.Errorf("got error %v, want a refusal for %q", err, want)
	}
}

// refuse expects a join from a new host to be refused, and counted.
func refuse(l *lab, o client.Options, want wire.Reason) {
	l.T.Helper()
	_, err := l.Dial(l.Network.Host(good), o)
	wantReason(l.T.(*testing.T), err, want)
	if l.Metric(`refusals_total{reason="`+string(want)+`"}`) == 0 {
		l.T.Errorf("the refusal %q was not counted", want)
	}
}
