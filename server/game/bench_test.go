package game_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// A contender is the engine or the plain model, as a scene drives it.
type contender interface {
	hold(id wire.PlayerID, keys wire.Keys)
	addEnemy(kind int, pos fixed.Vec)
	addMissile(owner wire.PlayerID, pos fixed.Vec, speed fixed.Speed)
	census() (enemies, missiles, hits int)
	step()
	// encode makes a snapshot, and returns its size.
	encode() int
}

// BenchmarkTick is one tick of a scene, with its top-ups and a third of a snapshot.
func BenchmarkTick(b *testing.B) {
	for _, s := range scenes {
		warmUp := 700 // past the 10 s that the publisher's log grows for
		if s.storm != nil {
			warmUp = 1000 // and the 5 s that the storm grows for
		}
		if s.pile {
			warmUp = 30
		}
		b.Run(s.name, func(b *testing.B) { s.measure(b, newEngine(b, s), warmUp) })
	}
	b.Run(hordeScene.name, benchmarkHorde)
}

// BenchmarkBaselineTick is the same on the plain model, with full snapshots.
func BenchmarkBaselineTick(b *testing.B) {
	for _, s := range scenes[:3] {
		// All pairs of a large swarm are too slow to warm up for as long.
		b.Run(s.name, func(b *testing.B) { s.measure(b, newBaseline(s), min(300, 30_000/s.enemies)) })
	}
}

func TestTicksAllocateNothing(t *testing.T) {
	gt.Long(t)
	for _, s := range scenes[:2] {
		run := s.start(newEngine(t, s))
		ticks := func() {
			for range 900 {
				run.tick()
			}
		}
		ticks()
		// The count is rounded down, which forgives a buffer that still doubles once.
		if n := testing.AllocsPerRun(600, run.cycle); n != 0 {
			t.Errorf("%s: %v allocations in a cycle", s.name, n)
		}
	}
}

type engine struct {
	world gt.Arena
	host  *rules.Game
	spent *ecs.Queue[systems.MissileDestroyed]
	hits  int

	sender *sender
}

func newEngine(tb testing.TB, s scene) *engine {
	field := s.field()
	tuning := gt.NoWaves + s.tuning + fmt.Sprintf("game.entity_limit = %d\ngame.field = [%d, %d]\nenemy.bomber.floor = %d\n",
		max(120_000, s.entityLimit), field.X/px, field.Y/px, field.Y/px-180)
	if s.missiles > 0 {
		tuning += forEveryKind("shot_every = 0")
	}
	plugins := s.plugins
	if s.storm != nil {
		plugins = append(plugins, s.storm)
	}
	w := gt.From(tb, gt.Rules(tb, tuning, plugins...), game.Options{Seed: 1, Invulnerable: true}, 4)
	return &engine{
		world: w, host: rules.Of(w.Engine()), spent: ecs.Events[systems.MissileDestroyed](w.Engine()),
		sender: newSender(w.Rules().Catalogue(), &rules.Of(w.Engine()).Scene, s.missiles > 0),
	}
}

func (e *engine) hold(id wire.PlayerID, keys wire.Keys) { _ = e.world.ApplyKeys(id, keys, 0) }
func (e *engine) addEnemy(kind int, pos fixed.Vec)      { e.world.Game.Kinds()[kind].Spawn(pos) }

func (e *engine) addMissile(owner wire.PlayerID, pos fixed.Vec, speed fixed.Speed) {
	e.world.PlayerMissile(owner, pos, speed)
}

func (e *engine) census() (enemies, missiles, hits int) {
	for _, k := range e.world.Game.Kinds()[kindBasic:len(modelKinds)] {
		enemies += k.Count()
	}
	return enemies, e.world.Game.Kinds()[kindPlayerMissile].Count(), e.hits
}

func (e *engine) step() {
	e.world.Step()
	e.sender.publisher.AddTick(e.world.Tick(), e.world.Events())
	for _, spent := range e.spent.All() {
		if spent.Target.ID() != 0 && spent.Kind.Index() == kindPlayerMissile {
			e.hits++
		}
	}
}

func (e *engine) encode() int {
	ship, _ := e.world.Ship(1)
	return e.sender.send(e.world.Tick(), ship)
}

type baseline struct {
	*model
	entities []seen.Fields
	buffer   bytes.Buffer
	encoder  *msgpack.Encoder
}

func newBaseline(s scene) *baseline {
	m := newModel(1)
	m.field, m.invulnerable, m.waves, m.holdFire = s.field(), true, false, s.missiles > 0
	for id := range wire.PlayerID(4) {
		m.join(id + 1)
	}
	b := &baseline{model: m}
	b.encoder = msgpack.NewEncoder(&b.buffer)
	return b
}

func (b *baseline) hold(id wire.PlayerID, keys wire.Keys) { b.ships[id].keys = keys }

func (b *baseline) census() (enemies, missiles, hits int) {
	return len(b.enemies), len(b.missiles), b.hits
}

// encode writes every entity in whole pixels, with the encoder's fast typed methods.
func (b *baseline) encode() int {
	b.entities = b.snapshot(b.entities[:0])
	b.buffer.Reset()
	_ = b.encoder.EncodeArrayLen(len(b.entities))
	for _, e := range b.entities {
		numbers := [...]int64{int64(e.ID), int64(e.Kind), int64(e.Look), int64(e.Pos.X / px), int64(e.Pos.Y / px), int64(e.Health)}
		_ = b.encoder.EncodeArrayLen(len(numbers))
		for _, n := range numbers {
			_ = b.encoder.EncodeInt(n)
		}
	}
	return b.buffer.Len()
}

// BenchmarkNew makes a world and seats four players.
func BenchmarkNew(b *testing.B) {
	rules := gt.Rules(b, "")
	b.ReportAllocs()
	for b.Loop() {
		w, err := game.New(rules, game.Options{})
		gt.Must(b, err)
		for id := range game.Endpoint(4) {
			_, err = w.AddPlayer(id)
			gt.Must(b, err)
		}
	}
}
