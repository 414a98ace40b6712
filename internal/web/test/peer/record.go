package main

import (
	"cmp"
	"errors"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

const (
	cycles = 70 // of a changing world
	settle = 30 // further cycles, in which the client catches up
)

// A link says what a recording goes through.
type link struct {
	entities   int
	loss       float64
	start      uint32     // the first tick, entity id and log position
	breakEvery int        // cycles between reconnections
	scene      ecs.Plugin // if not nil, the world is a real one with this in it
}

// A delivery is a message as it reached the client, and what must be true afterwards.
type delivery struct {
	Message   []byte    `json:"message"`
	Complete  uint32    `json:"complete"`
	Have      []uint32  `json:"have"`
	Moves     []uint32  `json:"moves"`
	Published [][]int64 `json:"published"` // by id; only when the client has just become complete
	Events    int32     `json:"events"`    // how many the world had made; each one's value is its number
}

// A world is random births, turns, changes, deaths and events.
type world struct {
	*rand.Rand
	slots        []seen.Fields
	tick, lastID uint32
	events       int32
	publisher    *delta.Publisher
	game         *game.World // in the place of the slots, if not nil
}

func (w *world) vec(pixels fixed.Length) fixed.Vec {
	n := int64(pixels * fixed.Pixel)
	return fixed.Vec{X: fixed.Length(w.Int64N(2*n) - n), Y: fixed.Length(w.Int64N(2*n) - n)}
}

func (w *world) step() {
	w.tick++
	if w.game != nil {
		if w.tick%50 == 0 {
			w.game.SetSpeed([]int{100, 50 + w.IntN(150)}[w.tick/50%2])
		}
		for id := wire.PlayerID(1); id <= 2; id++ {
			if err := w.game.ApplyKeys(id, storm.Roam(id, w.tick), 0); err != nil {
				log.Fatal(err)
			}
		}
		w.game.Step()
		w.publisher.AddTick(w.tick, nil)
	}
	for i := range w.slots {
		e := &w.slots[i]
		switch n := w.IntN(200); {
		case e.ID == 0 && n < 80:
			w.lastID = max(w.lastID+1, 1)
			*e = seen.Fields{ID: w.lastID, Kind: uint16(w.IntN(3)), Pos: w.vec(2000), Step: w.vec(10), Health: w.Int32N(99)}
		case n == 0:
			*e = seen.Fields{}
		case n < 4:
			e.Step.Y = w.vec(10).Y
		case n == 4:
			e.Step.X = w.vec(10).X
		case n == 5:
			e.Health, e.Look = w.Int32N(5000), uint8(w.IntN(7))
		case n == 6:
			e.Angle, e.Values[w.IntN(4)] = uint8(w.Uint32()), int32(w.Uint32())
		}
		e.Pos = e.Pos.Add(e.Step)
	}
	if w.IntN(2) == 0 {
		w.publisher.AddTick(w.tick, []wire.Event{{Name: wire.EventDamaged, Tick: w.tick, Value: w.events}})
		w.events++
	}
}

func rowsOf(entities []wire.Entity) (published [][]int64) {
	published = [][]int64{}
	for _, e := range entities {
		row := []int64{
			int64(e.ID), int64(e.Kind), int64(e.Pos.X), int64(e.Pos.Y), int64(e.Step.X), int64(e.Step.Y),
			int64(e.Health), int64(e.Look), int64(e.Angle),
		}
		for _, v := range e.Values {
			row = append(row, int64(v))
		}
		row = append(row, int64(e.Size.X), int64(e.Size.Y), int64(e.Hitbox.X), int64(e.Hitbox.Y))
		published = append(published, row)
	}
	slices.SortFunc(published, func(a, b []int64) int { return cmp.Compare(a[0], b[0]) })
	return published
}

func newGame(scene ecs.Plugin, start uint32) *game.World {
	rules, err := game.NewRules(scene)
	if err != nil {
		log.Fatal(err)
	}
	world, err := game.New(rules, game.Options{Seed: 1, Invulnerable: true, FirstTick: start, FirstEntityID: start})
	if err != nil {
		log.Fatal(err)
	}
	must(world.AddPlayer(1))
	must(world.AddPlayer(2))
	return world
}

// record plays a world to the Go client over a link that loses, repeats and
// reorders. The first delivery is the match.
func record(l link) (deliveries []delivery) {
	w := &world{
		Rand: rand.New(rand.NewPCG(1, 2)), slots: make([]seen.Fields, l.entities),
		tick: l.start, lastID: l.start,
	}
	var source seen.Source = &seen.List{Entities: w.slots}
	catalogue := catalogue
	if l.scene != nil {
		w.game = newGame(l.scene, l.start)
		catalogue, source = w.game.Rules().Catalogue(), &rules.Of(w.game.Engine()).Scene
	}
	w.publisher = delta.NewPublisher(&catalogue, source, l.start)
	deliveries = append(deliveries, delivery{Message: proto.Marshal(&proto.Match{Number: 1, Catalogue: catalogue})})
	var (
		feed   delta.Feed
		view   = delta.NewView(&catalogue)
		states uint32
		listed = -1 // the cycle whose entities were last put in a delivery
		due    = map[int][]func(){}
	)
	feed.Start(w.publisher)

	for now := range cycles + settle {
		if l.breakEvery > 0 && now%l.breakEvery == l.breakEvery-1 && now < cycles {
			clear(due)
			feed.Connect()
			states = 0
		}
		for i := 0; i < proto.TicksPerCycle && now < cycles; i++ {
			w.step()
		}
		w.publisher.Publish(w.tick)
		stamp := proto.Stamp{Match: 1, Tick: w.tick, Mode: wire.Playing}

		lossy := func(arrive func()) {
			for range 1 + w.IntN(10)/9 {
				if at := now + w.IntN(3); w.Float64() >= l.loss {
					due[at] = append(due[at], arrive)
				}
			}
		}
		deliver := func(message []byte) {
			d := delivery{Message: message, Events: w.events}
			if apply(view, message) && view.Complete() && listed != now {
				d.Published, listed = rowsOf(view.Entities(nil, stamp.Tick)), now
			}
			var ack proto.Ack
			view.Ack(&ack)
			d.Complete, d.Have = ack.Complete, ack.Have
			if ack.Moves.Newest != 0 {
				d.Moves = []uint32{ack.Moves.Newest, ack.Moves.Missing}
			}
			deliveries = append(deliveries, d)
		}

		if d, ok := feed.State(); ok {
			states++
			deliver(proto.Marshal(&proto.State{Stamp: stamp, Delta: d}))
		}
		pieces, _ := feed.Pieces(1<<20, 4)
		for _, piece := range pieces {
			out := pack.NewWriter()
			proto.EncodeSnapshot(out, stamp, proto.Pilot{}, piece)
			lossy(func() { deliver(out.Bytes()) })
		}
		ack := proto.Ack{States: states}
		view.Ack(&ack)
		lossy(func() { feed.Ack(&ack) })
		for _, arrive := range due[now] {
			arrive()
		}
	}
	return deliveries
}

// apply says whether the message was new enough to be applied.
func apply(view *delta.View, message []byte) bool {
	m, err := proto.NewDecoder().Decode(message)
	switch m := m.(type) {
	case *proto.State:
		_, err = view.Reset(m)
	case *proto.Snapshot:
		err = view.Apply(m)
	}
	if err != nil && !errors.Is(err, delta.ErrOld) {
		log.Fatal(err)
	}
	return err == nil
}
