package replay_test

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest/hangar"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/recordtest"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

var addFixtures = flag.Bool("add-fixtures", false, "record the fixtures that are missing from testdata")

// The files in testdata guard the promise that stored replays keep verifying.
// They are never recorded again: if one fails, the change is at fault.
var fixtures = map[string]struct {
	record           func() []byte
	ticks            int
	hash             uint64
	endsEarly, crash bool
	plugins          []ecs.Plugin
}{
	"v1-lost.replay":        {record: lostMatch, ticks: 6620, hash: 0x7b0d4a696b25e442},
	"v1-long.replay":        {record: longMatch, ticks: 10800, hash: 0xea5c119aa2034808},
	"v1-every-input.replay": {record: everyInput, ticks: 4200, hash: 0x13218d2374463f5a},
	"v1-ends-early.replay":  {record: killedServer, ticks: 780, hash: 0x7a3abc473933863d, endsEarly: true},
	"v1-crash.replay":       {record: crashedRoom, ticks: 501, hash: 0x06b4589438736f3f, crash: true},
	"v2-from-save.replay":   {record: movedMatch, ticks: 1200, hash: 0xbe0660ad044f3429},
	"v3-twin-stick.replay":  {record: withSticks(hangar.TwinStick), ticks: 900, hash: 0x987bb53702b4ca4b, plugins: []ecs.Plugin{hangar.TwinStick}},
	"v3-inertia.replay":     {record: withSticks(hangar.Inertia), ticks: 900, hash: 0x86d91e6387cbffa3, plugins: []ecs.Plugin{hangar.Inertia}},
}

// lostMatch is played by the default rules until every ship is dead.
func lostMatch() []byte {
	m := newMatch(game.Options{Seed: 1}, "").join(2)
	for m.Mode(wire.Playing); !m.Over(); {
		m.play(1)
	}
	m.Mode(wire.GameOver)
	return m.file()
}

// longMatch has crowds of every built-in kind.
func longMatch() []byte {
	file, _ := newMatch(game.Options{Seed: 2, Invulnerable: true}, "waves.growth = 1.5").join(4).streamed(180)
	return file
}

// everyInput has every input and option, and both counters wrap.
func everyInput() []byte {
	o := game.Options{Seed: 1<<64 - 3, Spawn: "bomber", Wave: 5, FirstTick: 1<<32 - 500, FirstEntityID: 1<<32 - 50}
	m := newMatch(o, "game.seats = 6\nship.speed = 333.33\nship.health = 40\nwaves.growth = 4\nenemy.fast.size = [30.5, 20]").join(6)
	for range 600 {
		m.meddle()
		m.play(7)
	}
	return m.file()
}

func killedServer() []byte {
	m := newMatch(game.Options{Seed: 4}, "").join(2)
	m.Name(1, "Ada")
	m.Name(2, "Åke")
	m.Mode(wire.Playing)
	m.play(600).Mode(wire.Paused)
	m.Mode(wire.Playing)
	header := m.Header()
	header.Started, header.Room = time.Now(), "DEN"
	var f replayfile.Framer
	file := f.Start(nil, header)
	for range 3 {
		records, _, _ := m.play(90).Take()
		file = f.Block(file, records)
	}
	return file[:len(file)-10]
}

func crashedRoom() []byte {
	m := newMatch(game.Options{Seed: 5}, "").join(1).play(500)
	m.BeginTick()
	m.Crash("waves")
	return must(recordtest.File(m.Recorder))
}

// movedMatch starts from a saved world, which .ci/replays thus loads on every CPU.
func movedMatch() []byte {
	rules := must(must(must(game.NewRules()).Tune([]byte("waves.growth = 3"))).AtVersion(1))
	w := must(game.New(rules, game.Options{Seed: 6, Wave: 5, Invulnerable: true}))
	m := (&match{w, replayfile.NewRecorder(w, 0), ecs.NewRand(6, "players")}).join(3)
	m.Name(1, "Ada")
	return m.play(1000).move(rules, func([]byte) []byte { return nil }, 0).play(1200).file()
}

// withSticks has two players work their sticks and buttons at random.
func withSticks(design *game.Design) func() []byte {
	return func() []byte {
		m := newMatch(game.Options{Seed: 7}, "", design).join(2)
		for range 900 {
			if id := wire.PlayerID(ecs.Between(m.rng, 1, 8)); id <= 2 {
				_ = m.ApplyInput(id, wire.Input{ // the player is seated
					Keys: wire.Shoot * wire.Keys(ecs.Between(m.rng, 0, 7)),
					Move: wire.StickAt(ecs.Between(m.rng, 0, fixed.Turn), ecs.Between(m.rng, -fixed.One/2, 2*fixed.One)),
					Aim:  wire.AimAt(ecs.Between(m.rng, 0, fixed.Turn)),
				}, 0)
			}
			m.BeginTick()
			m.Step()
			m.EndTick()
		}
		return m.file()
	}
}

func TestFixturesKeepVerifying(t *testing.T) {
	for name, want := range fixtures {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", name)
			if *addFixtures {
				addFixture(t, path, want.record())
			}
			r := read(t, must(os.ReadFile(path)))
			result, info := verify(t, r, want.plugins...), r.Info()
			if result.Ticks != want.ticks || result.Hash != want.hash || info.EndsEarly != want.endsEarly || info.Crashed != want.crash {
				t.Errorf("got ticks: %d, hash: %#x, endsEarly: %v, crash: %v", result.Ticks, result.Hash, info.EndsEarly, info.Crashed)
			}
		})
	}
	if files := must(filepath.Glob("testdata/*.replay")); len(files) != len(fixtures) {
		t.Errorf("not all of %q are listed", files)
	}
}

func addFixture(t *testing.T, path string, content []byte) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return
	}
	if err == nil {
		_, err = f.Write(content)
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}
