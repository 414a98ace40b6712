package delta

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

var testCatalogue = &wire.Catalogue{
	Kinds:  []wire.Kind{{Role: wire.RoleShip}, {Role: wire.RoleEnemy}, {Role: wire.RoleEnemyMissile}},
	Events: []string{wire.EventWave, wire.EventDamaged},
}

// A churn is a world of random births, turns, changes, deaths and events.
type churn struct {
	*rand.Rand
	slots        []seen.Fields
	tick, nextID uint32
	events       []wire.Event
	publisher    *Publisher
}

func newChurn(seed uint64, size int, start uint32) *churn {
	c := &churn{Rand: rand.New(rand.NewPCG(seed, 1)), slots: make([]seen.Fields, size), tick: start, nextID: start}
	c.publisher = NewPublisher(testCatalogue, &seen.List{Entities: c.slots}, start)
	return c
}

func (c *churn) vec(pixels int64) fixed.Vec {
	n := pixels * int64(fixed.Pixel)
	return fixed.Vec{X: fixed.Length(c.Int64N(2*n) - n), Y: fixed.Length(c.Int64N(2*n) - n)}
}

func (c *churn) cycle() {
	for range proto.TicksPerCycle {
		c.tick++
		for i := range c.slots {
			e := &c.slots[i]
			switch n := c.IntN(300); {
			case e.ID == 0 && n < 100, n == 0:
				c.nextID = max(c.nextID+1, 1)
				*e = seen.Fields{ID: c.nextID, Kind: uint16(c.IntN(3)), Pos: c.vec(2000), Step: c.vec(10), Health: c.Int32N(2) * 5000}
			case n == 1:
				*e = seen.Fields{}
			case n < 5:
				e.Step.Y = c.vec(10).Y
			case n == 5:
				e.Step.X = c.vec(10).X
			case n == 6:
				e.Health, e.Look = c.Int32N(3), uint8(c.IntN(3))
			case n == 7:
				e.Angle, e.Values[c.IntN(4)] = uint8(c.Uint32()), int32(c.Uint32())
			}
			e.Pos = e.Pos.Add(e.Step)
		}
		if c.IntN(3) == 0 {
			e := wire.Event{Name: wire.EventDamaged, Tick: c.tick, Value: int32(len(c.events)), Player: 2, Entity: c.nextID, Pos: fixed.Vec{X: -7 * fixed.Pixel}}
			c.events = append(c.events, e)
			c.publisher.AddTick(c.tick, []wire.Event{e})
		}
	}
	c.publish()
}

func (c *churn) publish() { c.publisher.Publish(c.tick) }

func (c *churn) visit(put func(int, *seen.Fields)) {
	for i := range c.slots {
		if c.slots[i].ID != 0 {
			put(i, &c.slots[i])
		}
	}
}

// A watcher is a client behind a link that loses, repeats and reorders.
type watcher struct {
	t        testing.TB
	world    *churn
	loss     float64
	budget   int
	jitter   int // cycles
	feed     Feed
	view     *View
	states   uint32
	gaps     int
	complete int // snapshots after which the view was compared
	events   []wire.Event
	now      int
	due      map[int][]func()
}

func (c *churn) watch(t testing.TB, loss float64, budget int) *watcher {
	w := &watcher{t: t, world: c, loss: loss, budget: budget, jitter: 3, view: NewView(c.publisher.catalogue), due: map[int][]func(){}}
	w.feed.Start(c.publisher)
	return w
}

func (w *watcher) later(f func()) {
	at := w.now + 1 + w.world.IntN(w.jitter+1)
	w.due[at] = append(w.due[at], f)
}

func (w *watcher) lossy(f func()) {
	for range 1 + w.world.IntN(10)/9 {
		if w.world.Float64() >= w.loss {
			w.later(f)
		}
	}
}

func (w *watcher) cycle() {
	stamp, want := proto.Stamp{Tick: w.world.tick}, w.feed.Published(make([]wire.Entity, 0, w.feed.source.count))
	if d, ok := w.feed.State(); ok {
		data := proto.Marshal(&proto.State{Stamp: stamp, Delta: d})
		w.later(func() { w.receive(data, want) })
	}
	pieces, _ := w.feed.Pieces(w.budget, 6)
	for _, piece := range pieces {
		out := pack.NewWriter()
		worst := proto.Pilot{Ack: 65535, Lead: -128, Reload: 65535, HasOwn: true, Own: fixed.Vec{X: 1 << 40, Y: 1 << 40}}
		proto.EncodeSnapshot(out, proto.Stamp{Match: math.MaxUint32, Tick: stamp.Tick}, worst, piece)
		if n := len(out.Bytes()); n > proto.MaxDatagram {
			w.t.Fatalf("a datagram has %d bytes", n)
		}
		w.lossy(func() { w.receive(out.Bytes(), want) })
	}
	ack := proto.Ack{States: w.states}
	w.view.Ack(&ack)
	w.lossy(func() { w.feed.Ack(&ack) })
	w.now++
	for _, f := range w.due[w.now] {
		f()
	}
	delete(w.due, w.now)
}

func (w *watcher) receive(data []byte, want []wire.Entity) {
	m, err := proto.NewDecoder().Decode(data)
	var tick uint32
	switch m := m.(type) {
	case *proto.State:
		var gap bool
		gap, err = w.view.Reset(m)
		if gap {
			w.gaps++
		}
		w.states, tick = w.states+1, m.Tick
	case *proto.Snapshot:
		if !w.view.Started() {
			return
		}
		err, tick = w.view.Apply(m), m.Tick
		if errors.Is(err, ErrOld) {
			return
		}
	}
	if err != nil {
		w.t.Fatal(err)
	}
	w.events = w.view.TakeEvents(w.events)
	if w.view.Complete() {
		w.complete++
		if !slices.EqualFunc(sorted(w.view.Entities(nil, tick)), sorted(want), w.holds) {
			w.t.Fatalf("at tick %d a complete view differs from the published state", tick)
		}
	}
}

// holds reports whether the view has an entity as it is published, but for the motion of a loose one.
func (w *watcher) holds(got, want wire.Entity) bool {
	if w.view.copies.records[w.view.copies.index[got.ID]].move != 0 {
		got.Pos, got.Step, got.Angle, got.Rotation = want.Pos, want.Step, want.Angle, want.Rotation
	}
	return got == want
}

// settle stops the world, and expects the view to catch up.
func (w *watcher) settle() {
	done := func() bool { return w.view.Complete() && w.view.head == w.feed.source.log.head && !w.feed.waiting }
	for n := 0; n < 300 && (n < 10 || !done()); n++ {
		w.cycle()
	}
	if !done() {
		w.t.Fatal("the view did not converge")
	}
}

func sorted(entities []wire.Entity) []wire.Entity {
	keys := make([]uint64, len(entities)) // an entity is too large to sort quickly
	for i := range entities {
		keys[i] = uint64(entities[i].ID)<<32 | uint64(i)
	}
	slices.Sort(keys)
	out := make([]wire.Entity, len(keys))
	for i, key := range keys {
		out[i] = entities[uint32(key)]
	}
	return out
}

func TestViewsConvergeAndEventsArriveOnce(t *testing.T) {
	for seed, c := range []struct {
		entities, budget int
		start            uint32
	}{
		{20, 1100, 0}, {20, 1100, math.MaxUint32 - 100}, {300, 1 << 20, math.MaxUint32 - 2000},
		{2000, 1 << 20, math.MaxUint32 - 5000}, {2000, 4000, 0}, {300, 0, 0},
	} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			world := newChurn(uint64(seed), c.entities, c.start)
			world.publish()
			watchers := []*watcher{world.watch(t, 0, c.budget), world.watch(t, 0.2, c.budget), world.watch(t, 0.4, c.budget)}
			for range 80 {
				for _, w := range watchers {
					w.cycle()
				}
				world.cycle()
			}
			for _, w := range watchers {
				w.settle()
				if !slices.Equal(w.events, world.events) || w.states != 1 || w.gaps != 0 {
					t.Errorf("loss %v: %d of %d events, %d states, %d gaps", w.loss, len(w.events), len(world.events), w.states, w.gaps)
				}
			}
		})
	}
}

func TestPublishedStateStaysWithinAPixel(t *testing.T) {
	world := newChurn(1, 100, 0)
	for range 300 {
		world.cycle()
		world.visit(func(slot int, want *seen.Fields) {
			got := world.publisher.lines.at(world.publisher.slots[slot].line).fields(world.tick)
			off := got.Pos.Sub(want.Pos)
			got.Pos, got.Step = want.Pos, want.Step
			if max(off.X, -off.X, off.Y, -off.Y) >= fixed.Pixel || got != *want {
				t.Fatalf("published %+v, off by %v, for %+v", got, off, *want)
			}
		})
	}
}

func TestStraightMissileCostsOnlyBirthAndDeath(t *testing.T) {
	world := newChurn(1, 1, 0)
	missile, log := &world.slots[0], &world.publisher.log
	*missile = seen.Fields{ID: 1, Kind: 2, Pos: fixed.Vec{X: 1234567}, Step: fixed.Vec{X: -3333331, Y: 77777}}
	for ; world.tick < 6000; world.tick++ {
		world.publish()
		missile.Pos = missile.Pos.Add(missile.Step)
	}
	missile.ID = 0
	world.publish()
	if n := log.head; n != 2 {
		t.Errorf("%d log entries, want 2", n)
	}
}

func TestClientAwayLongerThanTheLogIsToldOfTheGap(t *testing.T) {
	world := newChurn(1, 20, 0)
	world.publish()
	w := world.watch(t, 0, 1100)
	w.settle()
	for range logRounds + 50 {
		world.cycle()
	}
	w.settle()
	n := len(w.events)
	if w.gaps != 1 || n == 0 || n == len(world.events) || !slices.Equal(w.events, world.events[len(world.events)-n:]) {
		t.Errorf("%d gaps and %d of %d events; want one gap and the newest events", w.gaps, n, len(world.events))
	}
}

func TestReconnectRepeatsNoEvent(t *testing.T) {
	world := newChurn(2, 20, 0)
	world.publish()
	w := world.watch(t, 0.2, 1100)
	for i := range 200 {
		if i%20 == 19 {
			clear(w.due)
			w.feed.Connect()
			w.states = 0
		}
		w.cycle()
		world.cycle()
	}
	w.settle()
	if !slices.Equal(w.events, world.events) || w.gaps != 0 {
		t.Errorf("%d of %d events, %d gaps", len(w.events), len(world.events), w.gaps)
	}
}

func TestChecksumFindsAWrongView(t *testing.T) {
	world := newChurn(1, 20, 0)
	world.cycle()
	w := world.watch(t, 0, 1100)
	w.settle()
	w.view.copies.records[3].Pos.X++
	for world.publisher.round%checksumEvery != 0 {
		world.publish()
	}
	pieces, _ := w.feed.Pieces(1100, 1)
	out := pack.NewWriter()
	proto.EncodeSnapshot(out, proto.Stamp{Tick: world.tick}, proto.Pilot{}, pieces[0])
	m, _ := proto.NewDecoder().Decode(out.Bytes())
	if err := w.view.Apply(m.(*proto.Snapshot)); err == nil {
		t.Error("a view that is off by one unit passed the checksum")
	}
}

func TestClientsWithOneBaselineShareAnEncoding(t *testing.T) {
	world := newChurn(1, 20, 0)
	world.cycle()
	a, b := world.watch(t, 0, 1100), world.watch(t, 0, 1100)
	a.settle()
	b.settle()
	world.cycle()
	first, _ := a.feed.Pieces(1100, 1)
	second, _ := b.feed.Pieces(900, 1)
	if &first[0].Bytes[0] != &second[0].Bytes[0] {
		t.Error("the delta was encoded twice")
	}
}

// Whatever a client claims to have, the server's work stays within bounds.
func FuzzFeed(f *testing.F) {
	f.Add(uint32(1), uint32(70), uint32(3), uint32(4), uint32(5))
	f.Add(uint32(1), uint32(math.MaxUint32), uint32(1<<31), uint32(1<<31), uint32(5))
	f.Fuzz(func(t *testing.T, states, complete, a, b, c uint32) {
		world := newChurn(1, 1500, 0) // which is a crowd
		world.cycle()
		var feed Feed
		feed.Start(world.publisher)
		for i := range uint32(8) {
			feed.State()
			world.cycle()
			feed.Ack(&proto.Ack{States: states, Complete: complete + i*c, Have: []uint32{a, b, c}, Moves: proto.MovesAck{Newest: a, Missing: b}})
			pieces, _ := feed.Pieces(1<<20, 2)
			if len(pieces) == 0 || len(pieces) > MaxPieces || proto.After(feed.covered.through, world.publisher.log.head) {
				t.Fatalf("%d pieces, covered through %d", len(pieces), feed.covered.through)
			}
		}
	})
}

// Whatever a server sends, a view holds only kinds that its catalogue has.
func FuzzView(f *testing.F) {
	world := newChurn(1, 10, 0)
	world.cycle()
	state := proto.Marshal(&proto.State{Delta: world.publisher.state(0)})
	world.cycle()
	f.Add(state, proto.Marshal(&proto.Snapshot{Stamp: proto.Stamp{Tick: 6}, Delta: world.publisher.state(0)}))
	m := newMatch(f, 0, storm.Chaos(20))
	for range 5 {
		m.cycle()
	}
	p := m.publisher
	base := p.log.head
	state = proto.Marshal(&proto.State{Stamp: proto.Stamp{Tick: m.tick}, Delta: p.state(0)})
	m.cycle()
	snapshot := pack.NewWriter()
	proto.EncodeSnapshot(snapshot, proto.Stamp{Tick: m.tick}, proto.Pilot{}, p.encoder.piece(base, base, p.log.head, pieceRoom).Piece)
	f.Add(state, snapshot.Bytes())
	moves := appendMoves(nil, 1, []move{{1, [moveColumns]int32{5, 6, 7}}, {4, [moveColumns]int32{moveBendY: -3}}})
	looks := []int64{2, sectionTargets, 1 << (colX + rowColumnShift), 9, 2, sectionLooks, 3, -9}
	for _, changes := range [][]int64{moves, looks} {
		f.Add(state, proto.Marshal(&proto.Snapshot{Stamp: proto.Stamp{Tick: m.tick}, Delta: proto.Delta{From: base, Changes: changes}}))
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		view := NewView(p.catalogue)
		for _, data := range [][]byte{first, second} {
			switch m, _ := proto.NewDecoder().Decode(data); m := m.(type) {
			case *proto.State:
				_, _ = view.Reset(m)
			case *proto.Snapshot:
				_ = view.Apply(m)
			}
			view.Ack(new(proto.Ack))
			view.TakeEvents(nil)
			for _, e := range view.Entities(nil, view.tick+3) {
				if int(e.Kind) >= len(p.catalogue.Kinds) {
					t.Fatalf("kind %d", e.Kind)
				}
			}
		}
	})
}
