package replay_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
	"github.com/sortie-engine/sortie/server/replay"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func wasp(name string, weight int) *enemy.Kind[struct{}] {
	return &enemy.Kind[struct{}]{
		Name: name, Health: 30, Speed: 300 * fixed.PixelPerSecond, ShotEvery: fixed.Second, Weight: weight,
		Looks: []wire.Look{{Shape: "star", Color: 0xffcc00}},
	}
}

// The two releases of a plugin that is installed before all others, as the
// built-in game is. The second has every change that docs/replays.md allows.

var firstRelease = ecs.NewPlugin("a-base", 1, func(w *ecs.World) {
	type (
		tuning struct {
			Gain int `tune:"gain"`
		}
		meter struct{ Level int }
	)
	t, meters := ecs.Tune(w, "base", tuning{Gain: 1}), ecs.Register[meter](w)
	gauges := w.NewArchetype("gauge", meters)
	w.AddSystem(ecs.System{Name: "gain", Stage: ecs.Waves, Run: func(rng *ecs.Rand) {
		if gauges.Count() == 0 {
			gauges.Spawn()
		}
		for _, m := range meters.All() {
			m.Level += t.Gain * ecs.Between(rng, 1, 6)
		}
	}})
})

func secondRelease(leakByDefault bool) ecs.Plugin {
	return ecs.NewPlugin("a-base", 1, func(w *ecs.World) {
		type (
			tuning struct {
				Gain int  `tune:"gain"`
				Leak bool `tune:"leak"` // a new rule
			}
			renamed struct{ Amount, Lost int } // new names, and a new field
			valve   struct{ Open bool }        // a new component
			totals  struct{ Lost int }         // a new state
		)
		t := ecs.Tune(w, "base", tuning{Gain: 7, Leak: leakByDefault}) // a new default
		meters, valves, total := ecs.Register[renamed](w), ecs.Register[valve](w), ecs.State[totals](w)
		gauges := w.NewArchetype("gauge", meters, valves)
		wasp("hornet", 0).Install(w) // a new kind
		w.AddSystem(ecs.System{Name: "gain", Stage: ecs.Waves, Run: func(rng *ecs.Rand) {
			if gauges.Count() == 0 {
				gauges.Spawn()
			}
			for _, m := range meters.All() {
				m.Amount += t.Gain * ecs.Between(rng, 1, 6)
			}
		}})
		w.AddSystem(ecs.System{Name: "a-leak", Stage: ecs.Waves, Run: func(rng *ecs.Rand) { // a new system
			if t.Leak {
				total.Lost += ecs.Between(rng, 1, 6)
			}
		}})
	})
}

// studio has all that the engine numbers: a kind that is scheduled and fires,
// and a component that is added to others' entities.
var studio = ecs.NewPlugin("studio", 1, func(w *ecs.World) {
	type mark struct{ Tick uint32 }
	g, marks := systems.Of(w), ecs.Register[mark](w)
	g.ScriptWave(1, func(int, *ecs.Rand) {
		g.Schedule(g.Kind("wasp"), g.Birthplace(500*fixed.Pixel), 2*fixed.Second)
		marks.Add(g.Ships()[0].Entity, mark{w.Tick()})
	})
}, wasp("wasp", 30))

func TestOldReplayOutlivesANewRelease(t *testing.T) {
	r := read(t, newMatch(game.Options{Wave: 1, Invulnerable: true}, "", firstRelease, studio).join(2).play(1800).file())
	now := []ecs.Plugin{secondRelease(false), studio, wasp("newcomer", 500)}
	if d := r.Differences(now...); len(d) > 0 {
		t.Errorf("differences: %q", d)
	}
	verify(t, r, now...)

	_, err := r.Verify(t.Context(), secondRelease(true), studio)
	if _, ok := errors.AsType[*replay.MismatchError](err); !ok {
		t.Errorf("a new rule that is on by default gave %v", err)
	}
}

func TestPluginsAreInstalledInTheRecordedOrder(t *testing.T) {
	ant, bee := wasp("ant", 100), wasp("bee", 100)
	nest := ecs.NewPlugin("nest", 1, func(*ecs.World) {}, ant)
	r := read(t, newMatch(game.Options{Wave: 1}, "", bee, nest).join(1).play(900).file())
	verify(t, r, nest, bee)
	verify(t, r, ant, bee, nest)
}

func TestDifferencesAreNamed(t *testing.T) {
	idle := func(version int) ecs.Plugin { return everyTick("idle", version, func(*ecs.World, *int) {}) }
	m := newMatch(game.Options{Wave: 1}, "", idle(1), wasp("wasp", 1000)).join(1).play(300)
	m.End()
	header := m.Header()
	header.RulesVersion += 8
	records, _, _ := m.Take()
	var f replayfile.Framer
	r := read(t, f.Block(f.Start(nil, header), records))

	got := strings.Join(r.Differences(idle(2)), "\n")
	for _, want := range []string{fmt.Sprint("rules version ", game.RulesVersion+8), "idle version 1, and this program has version 2", "wasp version 0, which this program lacks", "enemy.wasp.health"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not among:\n%s", want, got)
		}
	}
	verify(t, r, idle(2), wasp("wasp", 1))
	_, err := r.Verify(t.Context())
	if _, ok := errors.AsType[*replay.MismatchError](err); !ok {
		t.Errorf("without its enemy it gave %v", err)
	}
}

func TestRecordedTuningIsATuningFile(t *testing.T) {
	m := newMatch(game.Options{}, "ship.speed = 123.45\nship.revive = false\nenemy.basic.muzzle = [-1, 2]")
	want := string(m.Rules().Tuning())
	if got := must(m.Rules().Tune([]byte(read(t, m.file()).Info().Tuning))).Tuning(); string(got) != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
