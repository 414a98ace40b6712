package server_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	play "github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems"
)

// A witness records what happens from inside the world.
type witness struct {
	mu       sync.Mutex
	entities map[uint32]wire.Entity
	events   []wire.Event
	missiles map[uint32]bool // ever fired by players
}

func (w *witness) plugin() ecs.Plugin {
	w.entities, w.missiles = map[uint32]wire.Entity{}, map[uint32]bool{}
	var kinds []wire.Kind
	return everyTick("zz-witness", func(world *ecs.World, _ *systems.Game) {
		g := play.Of(world)
		w.mu.Lock()
		defer w.mu.Unlock()
		if kinds == nil {
			kinds = g.Catalogue().Kinds
		}
		clear(w.entities)
		for _, e := range g.Scene.Entities(nil) {
			w.entities[e.ID] = e
			if kinds[e.Kind].Role == wire.RolePlayerMissile {
				w.missiles[e.ID] = true
			}
		}
		w.events = append(w.events, g.Events.ForClients()...)
	})
}

// converge pauses the match, and expects every view to come within a pixel of the world.
func (w *witness) converge(l *lab, players ...*player) {
	l.T.Helper()
	w.convergeTo(fixed.Pixel, l, players...)
	for _, p := range players {
		if !slices.Equal(entities(p), entities(players[0])) {
			l.T.Fatalf("player %d has other entities than the first", p.Player())
		}
	}
}

// convergeTo is for a crowd, which each view has within a tolerance, in a way of its own.
func (w *witness) convergeTo(tolerance fixed.Length, l *lab, players ...*player) {
	l.T.Helper()
	players[0].PreparePause(true)
	for _, p := range players {
		l.Until("the view is whole", func() bool { v := p.View(); return v.Mode == wire.Paused && !v.Partial })
	}
	if tolerance > fixed.Pixel {
		time.Sleep(5 * time.Second) // a whole view may still lack moves
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, p := range players {
		seen := entities(p)
		if len(seen) != len(w.entities) || p.Stats().Desyncs != 0 {
			l.T.Fatalf("player %d has %d of %d entities; %+v", p.Player(), len(seen), len(w.entities), p.Stats())
		}
		for _, e := range seen {
			want := w.entities[e.ID]
			off := e.Pos.Sub(want.Pos)
			e.Pos, e.Step = want.Pos, want.Step
			if e != want || max(off.X, -off.X, off.Y, -off.Y) >= tolerance {
				l.T.Fatalf("player %d sees %+v, off by %v, for %+v", p.Player(), e, off, want)
			}
		}
	}
}

func fly(duration time.Duration, players ...*player) {
	random := rand.New(rand.NewPCG(1, 2))
	for range duration / (250 * time.Millisecond) {
		for _, p := range players {
			p.PrepareKeys(wire.Keys(random.IntN(16)) | wire.Shoot)
		}
		time.Sleep(250 * time.Millisecond)
	}
}

func TestViewsConvergeAndEventsArriveOnceOnABadLink(t *testing.T) {
	for _, first := range []uint32{0, math.MaxUint32 - 40} { // ticks, ids, log positions and key sequence numbers
		t.Run(fmt.Sprint("from ", first), func(t *testing.T) {
			var inside witness
			config := server.Config{
				Rules: rules(t, "[ship]\nhealth = 10000\n[waves]\nfirst = 1\nmin_count = 15\nmax_count = 20", inside.plugin()),
				Game:  game.Options{Seed: 7, FirstTick: first, FirstEntityID: first},
			}
			withLab(t, config, func(t *testing.T, l *lab) {
				players := []*player{l.Join(bad, inRoom), l.Join(bad, inRoom), l.Join(bad, inRoom), l.Join(bad, inRoom)}
				l.Play(players...)
				fly(40*time.Second, players...)
				inside.converge(l, players...)
				if len(inside.events) < 20 {
					t.Fatalf("only %d events happened", len(inside.events))
				}
				same := func(a, b wire.Event) bool { a.Pos = b.Pos; return a == b }
				for _, p := range players {
					if got := servertest.Take[wire.Event](p); !slices.EqualFunc(got, inside.events, same) {
						t.Errorf("player %d got %d events, not the %d that happened", p.Player(), len(got), len(inside.events))
					}
					if s := p.Stats(); s.MissedCycles < 100 || s.ForcedCycles != 0 || s.Loss < 0.1 || s.RoundTrip < bad.RoundTrip {
						t.Errorf("the link does not show as bad: %+v", s)
					}
				}
			})
		})
	}
}

func TestEachTapFiresOneMissileOnABadLink(t *testing.T) {
	var inside witness
	config := server.Config{Rules: rules(t, "[waves]\nfirst = 600", inside.plugin()), Game: game.Options{FirstTick: 65520}}
	withLab(t, config, func(t *testing.T, l *lab) {
		p := l.Join(bad, inRoom)
		l.Play(p)
		const taps = 40
		for range taps {
			p.PrepareFire()
			time.Sleep(1500 * time.Millisecond)
		}
		inside.converge(l, p)
		if n := len(inside.missiles); n != taps {
			t.Errorf("%d taps fired %d missiles", taps, n)
		}
	})
}

func TestLateJoinerConvergesInALargeWorld(t *testing.T) {
	var inside witness
	swarm := everyTick("swarm", func(w *ecs.World, g *systems.Game) {
		for i := range fixed.Length(2000) {
			if w.Tick() == 1 {
				g.Schedule(g.Kind([]string{"basic", "zigzag"}[i%2]), fixed.Vec{X: 1900 * fixed.Pixel, Y: i * fixed.Pixel / 2}, 0)
			}
		}
	})
	tuning := "[enemy.basic]\nspeed = 10\nshot_every = 0\n[enemy.zigzag]\nspeed = 10\nshot_every = 0"
	withLab(t, server.Config{Rules: rules(t, tuning, swarm, inside.plugin()), Game: invulnerable}, func(t *testing.T, l *lab) {
		first := l.Join(good, inRoom)
		l.Play(first)
		fly(time.Second, first)
		late := l.Join(bad, inRoom)
		fly(4*time.Second, first, late)
		if n := len(late.View().Entities); n < 1990 {
			t.Errorf("the late joiner sees %d entities", n)
		}
		if s := first.Stats(); s.MissedCycles != 0 {
			t.Errorf("the first player missed %d cycles", s.MissedCycles)
		}
		inside.convergeTo(6*fixed.Pixel, l, first, late)
	})
}

func TestClientThatStopsAcknowledgingSlowsNobody(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		players := []*player{l.Join(good, inRoom), l.Join(good, inRoom), l.Join(good, inRoom), l.Join(good, inRoom)}
		l.Play(players...)
		players[3].Host.Cut(true, false)
		before := players[0].Stats().Snapshots
		fly(20*time.Second, players...)
		for _, p := range players[:3] {
			if s := p.Stats(); s.Snapshots-before < 399 || s.MissedCycles != 0 {
				t.Errorf("player %d: %+v", p.Player(), s)
			}
		}
	})
}

func TestFiftyRacingJoinsSeatFour(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		var seats, full atomic.Int64
		var joins sync.WaitGroup
		for i := range 50 {
			host := l.Network.Host(transport.Link{RoundTrip: time.Duration(10+i%2) * time.Millisecond})
			joins.Go(func() {
				if p, err := l.Dial(host, client.Options{Room: []string{"race", "RACE"}[i%2]}); err == nil {
					seats.Add(1 << (8 * p.Player()))
				} else if servertest.Reason(err) == wire.ReasonRoomFull {
					full.Add(1)
				}
			})
		}
		joins.Wait()
		if seats.Load() != 0x0101010100 || full.Load() != 46 || l.Metric("rooms") != 1 || l.Metric("players") != 4 {
			t.Errorf("seats %x, %d refused as full, %v rooms", seats.Load(), full.Load(), l.Metric("rooms"))
		}
	})
}

func TestTicksDoNotDriftAndAStallIsCaughtUpInPart(t *testing.T) {
	stall := everyTick("stall", func(w *ecs.World, _ *systems.Game) {
		if w.Tick() == 3660 {
			time.Sleep(time.Second)
		}
	})
	withLab(t, server.Config{Rules: rules(t, "", stall), Game: invulnerable}, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		start := p.View().Tick
		time.Sleep(time.Minute)
		if ran := p.View().Tick - start; ran != 3600 || l.Metric("late_ticks_total") != 0 {
			t.Errorf("%d ticks in a minute, %v late", ran, l.Metric("late_ticks_total"))
		}
		time.Sleep(5 * time.Second)
		dropped, late := l.Metric("dropped_ticks_total"), l.Metric("late_ticks_total")
		if ran := p.View().Tick - start; dropped != 48 || late != 9 || ran != 3900-48 {
			t.Errorf("%d ticks ran, %v late, %v dropped; want 12 of the stall's 60 caught up", ran, late, dropped)
		}
	})
}

func TestInputsKeepToTheirTicks(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		watcher := l.Join(good, inRoom)
		raw, welcome := l.Hello(proto.Hello{Room: "test"})
		raw.Say(&proto.Ready{On: true})
		l.Play(watcher)
		seq, x := welcome.Seq, func() fixed.Length { e, _ := watcher.View().Ship(welcome.Player); return e.Pos.X }
		send := func(lead uint32, ticks []uint32, keys ...wire.Keys) (clock uint32) {
			in := proto.Input{Match: 1, Clock: watcher.View().Tick + lead}
			for i, k := range keys {
				seq++
				in.Changes, in.Held.Keys, in.Seq = append(in.Changes, proto.KeyChange{Tick: in.Clock - ticks[i], Input: wire.Input{Keys: k}}), k, seq
			}
			raw.Post(proto.Marshal(&in))
			return in.Clock
		}
		const step = 200 * fixed.Pixel / 60
		l.Until("the ship is seen", func() bool { return x() != 0 })

		start := x()
		send(30, []uint32{9, 0}, wire.Right, 0)
		time.Sleep(200 * time.Millisecond)
		if x() != start {
			t.Error("an early change was applied before its tick")
		}
		time.Sleep(600 * time.Millisecond)
		if x() != start+9*step {
			t.Errorf("9 ticks of right moved the ship %v", x()-start)
		}

		start = x()
		send(0, make([]uint32, 6), wire.Right, 0, wire.Right, 0, wire.Right, 0)
		time.Sleep(500 * time.Millisecond)
		if x() != start+3*step {
			t.Errorf("three late taps moved the ship %v; want a tick each", x()-start)
		}

		start = x()
		old := proto.Marshal(&proto.Input{Match: 1, Held: wire.Input{Keys: wire.Right}, Seq: seq - 1, Changes: []proto.KeyChange{{Input: wire.Input{Keys: wire.Right}}}})
		raw.Post(old)
		time.Sleep(200 * time.Millisecond)
		if x() != start {
			t.Error("an old input overrode a newer one")
		}

		sent := send(1e6, []uint32{0}, wire.Down) - 1e6
		s := raw.Snapshot()
		for s.Ack != seq {
			s = raw.Snapshot()
		}
		if waited := s.Tick - sent; waited < proto.MaxLead || waited > proto.MaxLead+9 || s.Lead <= 0 {
			t.Errorf("a change for the far future was applied after %d ticks, with lead %d", waited, s.Lead)
		}
	})
}

func TestLateChangesCountFromTheTickAtWhichTheyCame(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		const tick = time.Second / 60
		for _, ticks := range []time.Duration{1, 2, 4, 5, 7} { // at every place in a cycle
			time.Sleep(time.Second + tick/7)
			start := ship(p, p).Pos.X
			for _, keys := range []wire.Keys{wire.Right, 0} {
				p.PrepareKeys(keys)
				p.Send()
				time.Sleep(ticks * tick)
			}
			time.Sleep(time.Second)
			if moved := ship(p, p).Pos.X - start; moved != fixed.Length(ticks)*200*fixed.Pixel/60 {
				t.Errorf("a key held for %d ticks moved the ship %v px", ticks, moved.Pixels())
			}
		}
	})
}
