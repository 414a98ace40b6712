package replay_test

import (
	"bytes"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/recordtest"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
	"github.com/sortie-engine/sortie/server/replay"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A match is a world that is being recorded.
type match struct {
	*game.World
	*replayfile.Recorder
	rng *ecs.Rand
}

func newMatch(o game.Options, tuning string, plugins ...ecs.Plugin) *match {
	w := must(game.New(must(must(game.NewRules(plugins...)).Tune([]byte(tuning))), o))
	return &match{w, replayfile.NewRecorder(w, 0), ecs.NewRand(o.Seed, "players")}
}

func (m *match) join(players int) *match {
	for i := range players {
		must(m.AddPlayer(game.Endpoint(100 + i)))
	}
	return m
}

// play has each player shoot, and turn about four times a second.
func (m *match) play(ticks int) *match {
	for range ticks {
		for _, e := range m.Endpoints() {
			id, _ := m.PlayerOf(e)
			if ship, _ := m.Ship(id); ecs.Between(m.rng, 1, 15) == 1 {
				_ = m.ApplyKeys(id, ship.Keys^wire.Keys(ecs.Between(m.rng, 1, 15))|wire.Shoot, 0)
			}
		}
		m.BeginTick()
		m.Step()
		m.EndTick()
	}
	return m
}

func (m *match) file() []byte {
	m.End()
	return must(recordtest.File(m.Recorder))
}

func read(t testing.TB, file []byte) *replay.Replay {
	t.Helper()
	r, err := replay.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func verify(t testing.TB, r *replay.Replay, plugins ...ecs.Plugin) replay.Result {
	t.Helper()
	result, err := r.Verify(t.Context(), plugins...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// everyTick is a plugin whose one system has its name.
func everyTick(name string, version int, run func(w *ecs.World, state *int)) ecs.Plugin {
	return ecs.NewPlugin(name, version, func(w *ecs.World) {
		state := ecs.State[int](w)
		w.AddSystem(ecs.System{Name: name, Stage: ecs.Broadcast, Run: func(*ecs.Rand) { run(w, state) }})
	})
}
