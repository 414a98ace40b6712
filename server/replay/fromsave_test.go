package replay_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/recordtest"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
	"github.com/sortie-engine/sortie/server/replay"
)

// forgetful is a match whose recorder keeps about half a minute.
func forgetful(plugins ...ecs.Plugin) *match {
	w := must(game.New(must(game.NewRules(plugins...)), game.Options{Seed: 6, Invulnerable: true}))
	m := (&match{w, replayfile.NewRecorder(w, 700), ecs.NewRand(6, "players")}).join(2)
	m.Name(2, "Åke")
	return m
}

func TestALateCrashIsReproducedFromASavedWorld(t *testing.T) {
	bomb := everyTick("bomb", 1, func(_ *ecs.World, ticks *int) {
		if *ticks++; *ticks == 10_000 {
			panic("late")
		}
	})
	m := forgetful(bomb)
	func() {
		defer func() { _ = recover() }()
		m.play(20_000)
	}()
	m.Crash("bomb")
	r := read(t, must(recordtest.File(m.Recorder)))
	info := r.Info()
	if !info.FromSave || info.Skipped+info.Ticks != 10_000 || info.Ticks < 600 || info.Ticks > 3000 || info.Players[1].Name != "Åke" {
		t.Errorf("the replay is %+v", info)
	}
	_, err := r.Verify(t.Context(), bomb)
	if crash, ok := errors.AsType[*replay.CrashError](err); !ok || crash.Panic != "late" || crash.Tick != info.Ticks {
		t.Errorf("got %v", err)
	}
	mended, other := everyTick("bomb", 1, func(_ *ecs.World, ticks *int) { *ticks++ }), everyTick("other", 1, func(*ecs.World, *int) {})
	if verify(t, r, mended, other); len(r.Differences(mended, other)) > 0 {
		t.Errorf("the differences are %q", r.Differences(mended, other))
	}
}

// move hands a match over, as to another process.
func (m *match) move(rules *game.Rules, spoil func([]byte) []byte, memory int) *match {
	saved, carried := must(m.Save(nil)), spoil(m.Carry())
	m.Moved()
	w := must(game.New(rules, game.Options{}))
	must(w.Load(saved))
	return &match{w, must(replayfile.Resume(w, carried, memory)), m.rng}
}

func intact(carried []byte) []byte { return carried }

func TestARecordingGoesOnInAnotherProcess(t *testing.T) {
	same := must(game.NewRules())
	for name, c := range map[string]struct {
		rules    *game.Rules
		spoil    func([]byte) []byte
		fromSave bool
	}{
		"the same rules": {same, intact, false},
		"other tuning":   {must(same.Tune([]byte("ship.speed = 400"))), intact, true},
		"nothing":        {same, func([]byte) []byte { return nil }, true},
		"cut short":      {same, func(b []byte) []byte { return b[:len(b)-9] }, true},
		"another match":  {same, func([]byte) []byte { return newMatch(game.Options{Seed: 9}, "").join(1).play(1001).Carry() }, true},
	} {
		m := newMatch(game.Options{Seed: 9}, "").join(2)
		m.Name(1, "Ada")
		first := m.play(1001)
		m = first.move(c.rules, c.spoil, 0).play(500).move(c.rules, intact, 0).play(333)
		want := m.Hash()
		r := read(t, m.file())
		info := r.Info()
		if info.FromSave != c.fromSave || info.Skipped+info.Ticks != 1834 || len(info.Players) != 2 || verify(t, r).Hash != want {
			t.Errorf("%s: the replay is from a save: %v, after %d ticks, with %d more", name, info.FromSave, info.Skipped, info.Ticks)
		}
		if (name == "the same rules" || name == "other tuning") && info.Players[0].Name != "Ada" {
			t.Errorf("%s: the players are %v", name, info.Players)
		}
		if left := read(t, must(recordtest.File(first.Recorder))); verify(t, left).Ticks != 1001 || !left.Info().EndsEarly {
			t.Errorf("%s: what is left behind has %d ticks", name, left.Info().Ticks)
		}
	}
}

func TestAWindowOfAMatchCanBeCarriedAtAnyTick(t *testing.T) {
	m := forgetful()
	for range 40 {
		m = m.play(ecs.Between(m.rng, 0, 400)).move(m.Rules(), intact, 700)
		r := read(t, m.Carry())
		if verify(t, r).Hash != m.Hash() || r.Info().Skipped+r.Info().Ticks != int(m.Tick()) {
			t.Fatalf("the replay differs at tick %d", m.Tick())
		}
	}
}

func TestAnotherOrderOfRowsIsAMismatch(t *testing.T) {
	shuffler := func(shuffles bool) ecs.Plugin {
		return ecs.NewPlugin("shuffler", 1, func(w *ecs.World) {
			mark, things := ecs.Register[bool](w), w.NewArchetype("thing")
			w.AddSystem(ecs.System{Name: "shuffler", Stage: ecs.Broadcast, Run: func(*ecs.Rand) {
				things.Spawn()
				if shuffles && w.Tick() == 100 {
					mark.Add(things.Tables()[0].Entities()[0], true)
					mark.Remove(things.Tables()[0].Entities()[0])
				}
			}})
		})
	}
	r := read(t, newMatch(game.Options{}, "", shuffler(false)).play(200).file())
	_, err := r.Verify(t.Context(), shuffler(true))
	if e, ok := errors.AsType[*replay.MismatchError](err); !ok || e.Second != 2 || !strings.Contains(e.Error(), "another order") {
		t.Errorf("got %v", err)
	}
}
