package viewer

import (
	"bytes"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/net/nettest"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/recordtest"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
	"github.com/sortie-engine/sortie/server/replay"
)

const length = 1800

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// counter counts ticks in steps of n, and panics in the last tick if n is 0.
func counter(n int) ecs.Plugin {
	return ecs.NewPlugin("counter", 1, func(w *ecs.World) {
		count := ecs.State[int](w)
		w.AddSystem(ecs.System{Name: "counter", Stage: ecs.Broadcast, Run: func(*ecs.Rand) {
			if *count += n; n == 0 && w.Tick() == length-100 {
				panic("out of cheese")
			}
		}})
	})
}

type cinema struct {
	*Viewer
	t       *testing.T
	network *nettest.Network
}

// open records a match with one plugin, and shows it with another.
func open(t *testing.T, recorded, shown ecs.Plugin) *cinema {
	w := must(game.New(must(game.NewRules(recorded)), game.Options{Wave: 5, Invulnerable: true, FirstTick: 1<<32 - 100}))
	r := replayfile.NewRecorder(w, 0)
	r.Name(must(w.AddPlayer(1)), "Ada")
	func() {
		defer func() {
			if recover() != nil {
				r.Crash("counter")
			}
		}()
		for tick := range length {
			_ = w.ApplyKeys(1, wire.Shoot|wire.Keys(tick/20%16), 0)
			r.BeginTick()
			w.Step()
			r.EndTick()
		}
		r.End()
	}()
	c := &cinema{t: t, network: nettest.New(t)}
	c.Viewer = must(Start(Options{
		Replay: must(replay.Read(bytes.NewReader(must(recordtest.File(r))))), Plugins: []ecs.Plugin{shown},
		Socket: c.network.Host(transport.Link{}).Reopen(),
	}))
	t.Cleanup(func() { c.Close(); time.Sleep(time.Second) })
	return c
}

func (c *cinema) pin() string { return transport.Pin(c.Certs.Certificate().Leaf.Raw) }

// A remote sends the controls, and keeps the latest of what it hears.
type remote struct {
	*transport.Conn
	stamp    atomic.Pointer[proto.Stamp]
	welcome  atomic.Pointer[proto.Welcome]
	room     atomic.Pointer[proto.Room]
	notices  atomic.Int32
	playback atomic.Pointer[proto.Playback]
	bye      atomic.Pointer[proto.Bye]
}

func (c *cinema) remote() *remote {
	r := &remote{Conn: must(transport.Dialer{Pin: c.pin(), ListenPacket: c.network.Host(transport.Link{}).ListenPacket}.Dial(c.t.Context(), c.Addr()))}
	c.t.Cleanup(r.Leave)
	for _, next := range []func() ([]byte, error){r.ReadDatagram, func() ([]byte, error) { return r.ReadMessage(1 << 20) }} {
		go func() {
			for data, err := next(); err == nil; data, err = next() {
				switch m := must(proto.NewDecoder().Decode(data)).(type) {
				case *proto.Snapshot:
					r.stamp.Store(&m.Stamp)
				case *proto.Welcome:
					r.welcome.Store(m)
				case *proto.Room:
					r.room.Store(m)
				case *proto.Playback:
					r.playback.Store(m)
				case *proto.Notice:
					r.notices.Add(1)
				case *proto.Bye:
					r.bye.Store(m)
				}
			}
		}()
	}
	r.after(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion})
	return r
}

// after sends messages, and returns the stamp a second later.
func (r *remote) after(messages ...proto.Message) proto.Stamp {
	for _, m := range messages {
		r.Send(proto.Marshal(m))
	}
	time.Sleep(time.Second + time.Microsecond)
	return *r.stamp.Load()
}

func TestControls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, counter(1), counter(1))
		r, other := c.remote(), c.remote()
		if room := r.room.Load(); !r.welcome.Load().Replay || room.Length != length || room.Seats[0].Name != "Ada" {
			t.Errorf("%+v", room)
		}
		for asked, ticks := range map[int]uint32{1: 15, 100: 60, 150: 90, 9999: 480} {
			from := r.after(&proto.Seek{}, &proto.Speed{Percent: asked})
			if got := r.after().Tick - from.Tick; got != ticks || r.room.Load().Speed != int(ticks)*100/60 {
				t.Errorf("at %d%% a second has %d ticks", asked, got)
			}
		}
		match := r.after(&proto.Pause{On: true}, &proto.Speed{Percent: 100}).Match
		for _, to := range []uint32{1000, 7, 1 << 31} {
			match++
			if got, want := r.after(&proto.Seek{Tick: to}), (proto.Stamp{Match: match, Tick: min(to, length), Mode: wire.Paused}); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
		if again := r.after(&proto.Pause{}); again.Mode != wire.Playing || again.Tick > 60 {
			t.Errorf("playing at the end gives %+v", again)
		}
		if s := other.after(); s.Match != 1 || s.Mode != wire.Playing || r.notices.Load() != 0 {
			t.Errorf("another viewer is at %+v", s)
		}
	})
}

func TestClientSeesTheMatchOnABadLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := open(t, counter(1), counter(1))
		host := c.network.Host(transport.Link{RoundTrip: 80 * time.Millisecond, Loss: 0.05})
		watcher := must(client.Dial(t.Context(), c.Addr(), client.Options{Pin: c.pin(), ListenPacket: host.ListenPacket, Spectate: true}))
		defer watcher.Close()
		time.Sleep(35 * time.Second)
		p := must(c.options.Replay.Play(counter(1)))
		for p.Ticks() < length {
			_ = p.Step()
		}
		want, _ := p.World().Ship(1)
		seen, _ := watcher.View().Ship(1)
		if v := watcher.View(); v.Tick != length || len(v.Entities) != len(p.World().Snapshot(nil)) || seen.Pos != want.Pos || watcher.Stats().Desyncs > 0 {
			t.Errorf("at tick %d it sees %+v, want %+v", v.Tick, seen, want)
		}
	})
}

func TestFaultsAreTold(t *testing.T) {
	end := &proto.Seek{Tick: length}
	synctest.Test(t, func(t *testing.T) {
		if r := open(t, counter(1), counter(2)).remote(); r.after(end).Tick != length || r.notices.Load() != 1 {
			t.Errorf("a match that differs gave %d notices", r.notices.Load())
		}
		if r := open(t, counter(0), counter(0)).remote(); r.after(end).Tick != length-1 || r.bye.Load() != nil {
			t.Errorf("a recorded crash is not shown up to its last whole tick: %v", r.bye.Load())
		} else if p := r.playback.Load(); p == nil || p.Cut != "The game crashed here, in counter." {
			t.Errorf("at a recorded crash it says %+v", p)
		}
		r := open(t, counter(1), counter(0)).remote()
		if r.after(end); r.bye.Load() == nil || !strings.Contains(r.bye.Load().Text, "out of cheese") {
			t.Errorf("a new crash gave %v", r.bye.Load())
		}
	})
}
