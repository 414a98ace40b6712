package game_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// A sender writes what the server would send to one player: whole datagrams.
type sender struct {
	publisher *delta.Publisher
	feed      delta.Feed
	writer    *pack.Writer // holds the last datagram
	state     proto.State  // which the player starts from
	// Datagrams would leave some of a swarm for later, so all of it goes as on a stream.
	stream bool

	acks      [3]proto.Ack // on their way back for three snapshots: 150 ms
	heartbeat int          // snapshots between two of them
	snapshots int
	complete  uint32
	source    bytes.Reader
	decoder   *msgpack.Decoder
}

func newSender(catalogue wire.Catalogue, source seen.Source, stream bool) *sender {
	s := &sender{publisher: delta.NewPublisher(&catalogue, source, 0), writer: pack.NewWriter(), stream: stream, heartbeat: 1}
	s.decoder = msgpack.NewDecoder(&s.source)
	s.feed.Connect()
	s.feed.Start(s.publisher)
	s.state.Delta, _ = s.feed.State()
	for i := range s.acks {
		s.acks[i] = proto.Ack{States: 1, Complete: s.state.Head()}
	}
	s.feed.Ack(&s.acks[0])
	return s
}

func (s *sender) send(tick uint32, own game.Ship) (size int) {
	s.publisher.Publish(tick)
	stamp := proto.Stamp{Match: 1, Tick: tick, Mode: wire.Playing}
	pilot := proto.Pilot{
		Ack: uint16(tick / 15), Lead: 1, Reload: int(own.Reload+99) / 100,
		HasOwn: !s.feed.Exact(own.Entity, own.Pos), Own: own.Pos,
	}
	write := func(piece proto.Piece) {
		s.writer.Reset()
		proto.EncodeSnapshot(s.writer, stamp, pilot, piece)
		size += len(s.writer.Bytes())
	}
	if s.stream {
		write(s.feed.Reliable())
		return size
	}
	ack := &s.acks[s.snapshots%len(s.acks)]
	s.snapshots++
	s.feed.Ack(ack)
	pieces, _ := s.feed.Pieces(math.MaxInt32, 6)
	for _, piece := range pieces {
		write(piece)
	}
	if s.snapshots%s.heartbeat == 0 || len(pieces) > 1 {
		s.complete = s.headOf(pieces[len(pieces)-1])
	}
	ack.Complete = s.complete
	return size
}

// headOf returns the log position that a piece reaches: the sum of its first two numbers.
func (s *sender) headOf(piece proto.Piece) uint32 {
	s.source.Reset(piece.Bytes)
	from, _ := s.decoder.DecodeUint32()
	span, _ := s.decoder.DecodeUint32()
	return from + span
}

// A film is two minutes of the standard scene, a frame for each snapshot.
type film struct {
	*engine
	frames []frame
	events []wire.Event // since the last frame
}

type frame struct {
	slots, full []seen.Fields // with and without gaps
	events      []wire.Event
	own         game.Ship
	datagram    []byte
}

func shoot(tb testing.TB) *film {
	f := &film{engine: newEngine(tb, scenes[0])}
	for run := scenes[0].start(f); len(f.frames) < 2400; {
		run.tick()
	}
	return f
}

func (f *film) step() {
	f.engine.step()
	f.events = append(f.events, f.world.Events()...)
}

func (f *film) bySlot() (slots []seen.Fields) {
	f.host.Scene.Scan(&seen.Watch{Report: func(batch []seen.Entity) {
		for _, e := range batch {
			slots = append(slots, make([]seen.Fields, max(e.Slot+1-len(slots), 0))...)
			slots[e.Slot] = e.Fields
		}
	}})
	return slots
}

func (f *film) encode() int {
	size := f.engine.encode()
	own, _ := f.world.Ship(1)
	f.frames = append(f.frames, frame{
		f.bySlot(), fieldsOf(f.world.Snapshot(nil)), f.events, own, bytes.Clone(f.sender.writer.Bytes()),
	})
	f.events = nil
	return size
}

// encoder returns a function that publishes and encodes the next frame, round and round.
func (f *film) encoder() func() (size int) {
	var list seen.List
	s, n := newSender(f.world.Rules().Catalogue(), &list, false), 0
	return func() int {
		fr := &f.frames[n%len(f.frames)]
		n++
		for i := range fr.events {
			fr.events[i].Tick = uint32(3 * n)
		}
		list.Entities = fr.slots
		s.publisher.AddTick(uint32(3*n), fr.events)
		return s.send(uint32(3*n), fr.own)
	}
}

// decoder returns a function that decodes the next datagram and applies it to a
// view, which proves itself by the checksums.
func (f *film) decoder(tb testing.TB) func() (size int) {
	catalogue := f.world.Rules().Catalogue()
	view, decoder, n := delta.NewView(&catalogue), proto.NewDecoder(), 0
	var events []wire.Event
	return func() int {
		if n %= len(f.frames); n == 0 {
			_, _ = view.Reset(&f.sender.state) // which is empty
		}
		datagram := f.frames[n].datagram
		n++
		m, err := decoder.Decode(datagram)
		if err == nil {
			err = view.Apply(m.(*proto.Snapshot))
		}
		if err != nil || !view.Complete() {
			tb.Fatalf("snapshot %d leaves the view incomplete: %v", n, err)
		}
		events = view.TakeEvents(events[:0])
		return len(datagram)
	}
}

// BenchmarkSnapshot is one snapshot of the standard scene: as a delta against a
// baseline 150 ms old, and as msgpack.Marshal of the full state.
func BenchmarkSnapshot(b *testing.B) {
	f, n := shoot(b), 0
	measure := func(b *testing.B, next func() int) {
		for range f.frames {
			next()
		}
		size := 0
		b.ReportAllocs()
		for b.Loop() {
			size += next()
		}
		b.ReportMetric(float64(size)/float64(b.N), "B/snapshot")
	}
	b.Run("encode", func(b *testing.B) { measure(b, f.encoder()) })
	b.Run("decode", func(b *testing.B) { measure(b, f.decoder(b)) })
	b.Run("msgpack.Marshal", func(b *testing.B) {
		measure(b, func() int {
			n++
			full, err := msgpack.Marshal(f.frames[n%len(f.frames)].full)
			if err != nil {
				b.Fatal(err)
			}
			return len(full)
		})
	})
}

func TestSnapshotsAreSmallAndAllocateNothing(t *testing.T) {
	f := shoot(t)
	for name, next := range map[string]func() int{"encoding": f.encoder(), "decoding": f.decoder(t)} {
		size := 0
		for range f.frames {
			size += next()
		}
		if mean := size / len(f.frames); mean > 130 {
			t.Errorf("%s: a snapshot has %d bytes on average, want at most 130", name, mean)
		}
		gt.Equal(t, "allocations in "+name, testing.AllocsPerRun(len(f.frames), func() { next() }), 0)
	}
}
