package delta

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// A path is what lies between the server and a client.
type path struct {
	name      string
	roundTrip int // in cycles
	budget    int // bytes in a cycle
	loss      float64
}

var (
	loopback = path{"loopback", 0, 1 << 20, 0}
	distant  = path{"150ms", 3, 1 << 20, 0}
	lossy    = path{"150ms-5%loss", 3, 1 << 20, 0.05}
	slow     = path{"150ms-16KBps", 3, 800, 0}
)

// A reception is what player 1 got of a scene, against the world at each snapshot's tick.
type reception struct {
	cycles, bytes, datagrams, mostDatagrams int
	// work is the time of publishing and encoding.
	work time.Duration
	// longestWait is the most cycles from joining, or from one complete view, to the next.
	longestWait int
	// In pixels: the errors of the ships, of what is within 200 px of player 1's, and of the rest.
	ships, near, far errorTally
	// late is near for the views of a cycle before, carried on to the tick.
	late errorTally
}

type errorTally struct {
	worst, sum  float64
	count, over int // over 2 px
}

func (e *errorTally) add(off float64) {
	e.worst, e.sum, e.count = max(e.worst, off), e.sum+off, e.count+1
	if off > 2 {
		e.over++
	}
}

func (e *errorTally) mean() float64 { return e.sum / float64(max(e.count, 1)) }

func (e *errorTally) shareOver() float64 { return float64(e.over) / float64(max(e.count, 1)) }

func (r *reception) bytesPerSecond() int { return r.bytes * 20 / r.cycles }

func distance(a, b fixed.Vec) float64 {
	return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) / float64(fixed.Pixel)
}

// receive joins a scene that has run for warmUp cycles, and follows it through a
// feed and a view. It leaves the first second out of the bytes and errors. The
// client acknowledges as the protocol says: once a tick if it must, or else every 200 ms.
func receive(tb testing.TB, scene ecs.Plugin, over path, warmUp, cycles int) (r reception) {
	m := newMatch(tb, 0, scene)
	var work time.Duration
	cycle := func() {
		m.Hold(1, storm.Roam(1, m.tick))
		m.Hold(2, storm.Roam(2, m.tick))
		m.play()
		began := time.Now()
		m.publish()
		work = time.Since(began)
	}
	for range warmUp {
		cycle()
	}
	feed := Feed{Player: 1}
	feed.Start(m.publisher)
	view, decoder, out := NewView(m.publisher.catalogue), proto.NewDecoder(), pack.NewWriter()
	acks, wait := map[int]*proto.Ack{}, 0
	for n := range 20 + cycles {
		cycle()
		if n > 20 {
			compare(m, view, new(errorTally), &r.late, new(errorTally))
		}
		if ack := acks[n]; ack != nil {
			feed.Ack(ack)
		}
		stamp, acked := proto.Stamp{Match: 1, Tick: m.tick, Mode: wire.Playing}, false
		acknowledge := func() {
			if acked = true; m.Float64() >= over.loss {
				ack := &proto.Ack{States: 1}
				view.Ack(ack)
				acks[n+1+over.roundTrip] = ack
			}
		}
		if state, due := feed.State(); due {
			_, err := view.Reset(&proto.State{Stamp: stamp, Delta: state})
			gt.Must(tb, err)
			acknowledge()
		}
		began := time.Now()
		pieces, _ := feed.Pieces(over.budget, over.roundTrip+2)
		work += time.Since(began)
		size := 0
		for _, piece := range pieces {
			out.Reset()
			proto.EncodeSnapshot(out, stamp, proto.Pilot{Ack: 300, Lead: 1, HasOwn: true, Own: m.Player(1).Pos}, piece)
			if size += len(out.Bytes()); m.Float64() < over.loss {
				continue
			}
			moves := view.Moves()
			message, err := decoder.Decode(out.Bytes())
			gt.Must(tb, err)
			if err := view.Apply(message.(*proto.Snapshot)); !errors.Is(err, ErrOld) {
				gt.Must(tb, err)
			}
			if !acked && (!view.Complete() || view.Moves() != moves || n%4 == 0) {
				acknowledge()
			}
		}
		if wait++; view.Complete() && view.head == m.publisher.log.head {
			wait = 0
		}
		r.longestWait = max(r.longestWait, wait)
		if n >= 20 {
			r.cycles, r.bytes, r.datagrams = r.cycles+1, r.bytes+size, r.datagrams+len(pieces)
			r.mostDatagrams, r.work = max(r.mostDatagrams, len(pieces)), r.work+work
			compare(m, view, &r.ships, &r.near, &r.far)
		}
	}
	return r
}

func compare(m *match, view *View, ships, near, far *errorTally) {
	got, own := map[uint32]fixed.Vec{}, m.Player(1).Center()
	for _, e := range view.Entities(nil, m.tick) {
		got[e.ID] = e.Pos
	}
	for _, e := range m.Snapshot(nil) {
		pos, known := got[e.ID]
		switch off := distance(pos, e.Pos); {
		case m.publisher.isShip(e.Kind):
			ships.add(off)
		case !known: // its birth is on its way, which longestWait tells of
		case distance(e.Pos.Add(e.Size.Half()), own) <= 200:
			near.add(off)
		default:
			far.add(off)
		}
	}
}

// BenchmarkSteering sends 10 s of things that steer through the real feed. Only
// the time of publishing and encoding depends on the machine, so one round is enough.
func BenchmarkSteering(b *testing.B) {
	for _, scene := range []struct {
		name   string
		plugin ecs.Plugin
	}{
		{"circling-1k", storm.Circling(1000, false)}, {"facing-1k", storm.Circling(1000, true)}, {"chasing-1k", storm.Chasing(1000)},
		{"homing-500", storm.Homing(500)}, {"wobbling-10k", storm.Wobbling(10_000)},
	} {
		for _, over := range []path{loopback, distant, lossy, slow} {
			b.Run(scene.name+"/"+over.name, func(b *testing.B) {
				var r reception
				for b.Loop() {
					r = receive(b, scene.plugin, over, 100, 200)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(r.work.Microseconds())/float64(r.cycles), "µs/cycle")
				b.ReportMetric(float64(r.bytesPerSecond())/1000, "KB/s")
				b.ReportMetric(float64(r.datagrams)/float64(r.cycles), "datagrams")
				b.ReportMetric(float64(r.longestWait)/20, "s-incomplete")
				b.ReportMetric(r.ships.worst, "px-ship")
				b.ReportMetric(r.near.mean(), "px-near-mean")
				b.ReportMetric(r.near.worst, "px-near-worst")
				b.ReportMetric(100*r.near.shareOver(), "%near>2px")
				b.ReportMetric(100*r.late.shareOver(), "%late>2px")
				b.ReportMetric(r.far.mean(), "px-far-mean")
			})
		}
	}
}
