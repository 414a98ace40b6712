package game_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/delta"
	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/internal/pack"
	"github.com/sortie-engine/sortie/internal/proto"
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
		if s.pile {
			warmUp = 30
		}
		b.Run(s.name, func(b *testing.B) { s.measure(b, newEngine(b, s), warmUp) })
	}
}

// BenchmarkBaselineTick is the same on the plain model, with full snapshots.
func BenchmarkBaselineTick(b *testing.B) {
	for _, s := range scenes[:3] {
		// All pairs of a large swarm are too slow to warm up for as long.
		b.Run(s.name, func(b *testing.B) { s.measure(b, newBaseline(s), min(300, 30_000/s.enemies)) })
	}
}

func TestTicksAllocateNothing(t *testing.T) {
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
	world *game.World
	game  *systems.Game
	host  *host.Controls
	spent *ecs.Queue[systems.MissileDestroyed]
	hits  int

	swarm     bool
	publisher *delta.Publisher
	feed      delta.Feed
	writer    *pack.Writer
	acks      [3]proto.Ack // on their way back for three snapshots: 150 ms
	snapshots int
	source    bytes.Reader
	decoder   *msgpack.Decoder
}

func newEngine(tb testing.TB, s scene) *engine {
	field := s.field()
	tuning := noWaves + s.tuning + fmt.Sprintf("game.entity_limit = 100000\ngame.field = [%d, %d]\nenemy.bomber.floor = %d\n",
		field.X/px, field.Y/px, field.Y/px-180)
	if s.missiles > 0 {
		tuning += forEveryKind("shot_every = 0")
	}
	w := newWorld(tb, tuning, game.Options{Seed: 1, Invulnerable: true})
	for id := range game.Endpoint(4) {
		_, err := w.AddPlayer(id)
		must(tb, err)
	}
	catalogue := w.Rules().Catalogue()
	e := &engine{
		world: w, game: systems.Of(w.Engine()), host: host.Of(w.Engine()), spent: ecs.Events[systems.MissileDestroyed](w.Engine()),
		swarm: s.missiles > 0, publisher: delta.NewPublisher(&catalogue, 0), writer: pack.NewWriter(),
	}
	e.decoder = msgpack.NewDecoder(&e.source)
	e.feed.Start(e.publisher)
	state, _ := e.feed.State()
	for i := range e.acks {
		e.acks[i] = proto.Ack{States: 1, Complete: state.Head()}
	}
	e.feed.Ack(&e.acks[0])
	return e
}

func (e *engine) hold(id wire.PlayerID, keys wire.Keys) { _ = e.world.ApplyKeys(id, keys, 0) }
func (e *engine) addEnemy(kind int, pos fixed.Vec)      { e.game.Kinds()[kind].Spawn(pos) }

func (e *engine) addMissile(owner wire.PlayerID, pos fixed.Vec, speed fixed.Speed) {
	addMissile(e.game, owner, pos, speed)
}

func (e *engine) census() (enemies, missiles, hits int) {
	for _, k := range e.game.Kinds()[kindBasic:] {
		enemies += k.Count()
	}
	return enemies, e.game.Kinds()[kindPlayerMissile].Count(), e.hits
}

func (e *engine) step() {
	e.world.Step()
	e.publisher.AddEvents(e.world.Events())
	for _, spent := range e.spent.All() {
		if spent.Target.ID() != 0 && spent.Kind.Index() == kindPlayerMissile {
			e.hits++
		}
	}
}

// encode sends one player what the server would: whole datagrams.
func (e *engine) encode() (size int) {
	w := e.world
	e.publisher.Publish(w.Tick(), e.host.Entities())
	ship, _ := w.Ship(1)
	stamp := proto.Stamp{Match: 1, Tick: w.Tick(), Mode: wire.Playing}
	pilot := proto.Pilot{
		Ack: uint16(w.Tick() / 15), Lead: 1, Reload: int(ship.Reload+99) / 100,
		HasOwn: !e.publisher.Exact(ship.Entity, ship.Pos), Own: ship.Pos,
	}
	write := func(piece proto.Piece) {
		e.writer.Reset()
		proto.EncodeSnapshot(e.writer, stamp, pilot, piece)
		size += len(e.writer.Bytes())
	}
	if e.swarm { // Datagrams would leave some of a swarm for later, so all of it goes as on a stream.
		write(e.feed.Reliable())
		return size
	}
	ack := &e.acks[e.snapshots%len(e.acks)]
	e.snapshots++
	e.feed.Ack(ack)
	pieces, _ := e.feed.Pieces(math.MaxInt32, 6)
	for _, piece := range pieces {
		write(piece)
	}
	ack.Complete = e.headOf(pieces[len(pieces)-1])
	return size
}

// headOf returns the log position that a piece reaches: the sum of its first two numbers.
func (e *engine) headOf(piece proto.Piece) uint32 {
	e.source.Reset(piece.Bytes)
	from, _ := e.decoder.DecodeUint32()
	span, _ := e.decoder.DecodeUint32()
	return from + span
}

type baseline struct {
	*model
	entities []wire.Entity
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
		numbers := [...]int64{int64(e.ID), int64(e.Kind), int64(e.Variant), int64(e.Pos.X / px), int64(e.Pos.Y / px), int64(e.Health)}
		_ = b.encoder.EncodeArrayLen(len(numbers))
		for _, n := range numbers {
			_ = b.encoder.EncodeInt(n)
		}
	}
	return b.buffer.Len()
}

// BenchmarkMove moves 10,000 missiles and checks them against the field: through
// the engine's Missiles stage, and in a plain loop over a slice.
func BenchmarkMove(b *testing.B) {
	const n = 10_000
	field, start := fixed.Pixels(500_000, 1080), fixed.Pixels(100, 100)
	speed := 1 * pps // so that none leaves
	b.Run("engine", func(b *testing.B) {
		a := newArena(b, 0, "game.entity_limit = 20000\ngame.field = [500000, 1080]")
		for range n {
			addMissile(a.g, 0, start, speed)
		}
		a.Engine().Flush()
		b.ReportAllocs()
		for b.Loop() {
			a.StepStages(ecs.Missiles)
		}
		equal(b, "missiles", a.g.Kinds()[kindPlayerMissile].Count(), n)
	})
	b.Run("slice", func(b *testing.B) {
		missiles := make([]plainMissile, n)
		for i := range missiles {
			missiles[i] = plainMissile{start, fixed.Velocity{X: speed}}
		}
		gone, delta := 0, fixed.Duration(len(missiles)/100)
		for b.Loop() {
			gone += movePlainly(missiles, delta, field)
		}
		equal(b, "missiles gone", gone, 0)
	})
}

type plainMissile struct {
	pos      fixed.Vec
	velocity fixed.Velocity
}

func movePlainly(missiles []plainMissile, delta fixed.Duration, field fixed.Vec) (gone int) {
	for i := range missiles {
		m := &missiles[i]
		m.pos = m.pos.Add(m.velocity.Over(delta))
		if m.pos.X < 0 || m.pos.X > field.X || m.pos.Y < 0 || m.pos.Y > field.Y {
			gone++
		}
	}
	return gone
}

// BenchmarkNew makes a world and seats four players.
func BenchmarkNew(b *testing.B) {
	rules := newRules(b, "")
	b.ReportAllocs()
	for b.Loop() {
		w, err := game.New(rules, game.Options{})
		must(b, err)
		for id := range game.Endpoint(4) {
			_, err = w.AddPlayer(id)
			must(b, err)
		}
	}
}
