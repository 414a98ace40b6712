package server_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// deadly ends a match within seconds.
const deadly = "[ship]\nhealth = 1\n[waves]\nfirst = 0\n[enemy.basic]\nspeed = 2000\nsize = [40, 1080]\namplitude = 0"

func TestModesFromLobbyToTheNextMatch(t *testing.T) {
	withLab(t, server.Config{Rules: rules(t, deadly)}, func(t *testing.T, l *lab) {
		gone, a, b := l.Join(good, inRoom), l.Join(good, inRoom), l.Join(good, client.Options{Room: "test", Skin: 5})
		_ = gone.Close()
		a.PrepareReady(true)
		time.Sleep(3 * time.Second)
		if v := a.View(); v.Mode != wire.Lobby || v.Tick != 0 || a.Room().StartsBy.IsZero() || a.Stats().MissedCycles != 0 {
			t.Fatalf("with one of two ready: %v at tick %d", v.Mode, v.Tick)
		}
		l.Play(b)
		l.Until("game over", func() bool { return a.Mode() == wire.GameOver })
		over := a.View().Tick
		time.Sleep(time.Minute)
		if a.View().Tick != over || a.Mode() != wire.GameOver {
			t.Error("time went on after game over")
		}
		l.Play(a, b)
		want := []client.ModeChange{{Mode: wire.Lobby, Match: 1}, {Mode: wire.Playing, Match: 1}, {Mode: wire.GameOver, Match: 1}, {Mode: wire.Playing, Match: 2}}
		if got := servertest.Take[client.ModeChange](a); !slices.Equal(got, want) {
			t.Errorf("modes %v, want %v", got, want)
		}
		if s := ship(b, a); b.Player() != 3 || s.Health != 1 || s.Look != 5 {
			t.Errorf("player %d starts the next match as %+v", b.Player(), s)
		}
	})
}

func TestIdlePlayerCannotHoldTheLobby(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		idle, eager := l.Join(good, inRoom), l.Join(good, inRoom)
		start := time.Now()
		l.Play(eager)
		if waited := time.Since(start); waited < 15*time.Second || waited > 16*time.Second || ship(idle, eager).Health != 100 {
			t.Errorf("the match began after %v", waited)
		}
	})
}

func TestOnlyTheLongestSeatedPausesAndSetsTheSpeed(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		first, second := l.Join(good, inRoom), l.Join(good, inRoom)
		l.Play(first, second)
		second.PreparePause(true)
		second.PrepareSpeed(50)
		time.Sleep(time.Second)
		if n := len(servertest.Take[client.Notice](second)); n != 2 || second.Mode() != wire.Playing || second.Room().Speed != 100 {
			t.Errorf("a guest got %d notices, and the room is %v at %d%%", n, second.Mode(), second.Room().Speed)
		}
		_ = first.Close()
		time.Sleep(time.Second)
		third := l.Join(good, inRoom) // in the middle of the match, with the first one's number
		second.PreparePause(true)
		second.PrepareSpeed(500)
		time.Sleep(time.Second)
		tick := third.View().Tick
		time.Sleep(5 * time.Second)
		if r := third.Room(); third.Player() != 1 || r.Host != 2 || r.Speed != 200 || third.Mode() != wire.Paused || third.View().Tick != tick {
			t.Errorf("%v: %+v", third.Mode(), r)
		}
		second.PreparePause(false)
		time.Sleep(time.Second)
		if third.View().Tick < tick+50 || third.Stats().MissedCycles != 0 {
			t.Errorf("after the pause: %+v", third.Stats())
		}
	})
}

func TestSpectatorsTakeNoSeat(t *testing.T) {
	watch := client.Options{Spectate: true}
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		refuse(l, watch, wire.ReasonNoRoom)
		players := []*player{l.Join(good, client.Options{})}
		spectator := l.Join(good, watch)
		for range 3 {
			players = append(players, l.Join(good, client.Options{}))
		}
		l.Play(players...)
		spectator.PreparePause(true)
		time.Sleep(time.Second)
		if r := spectator.Room(); spectator.Player() != 0 || len(r.Seats) != 4 || r.Spectators != 1 || spectator.Mode() != wire.Playing {
			t.Errorf("the spectator sees %+v", r)
		}
		for _, p := range players {
			_ = p.Close()
		}
		time.Sleep(time.Second)
		wantReason(t, spectator.Err(), wire.ReasonNoRoom)
	})
}

func TestQuickPlayFillsPublicRoomsOnly(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		l.Join(good, inRoom)
		sizes := map[string]int{}
		for range 8 {
			sizes[l.Join(good, client.Options{}).Room().Code]++
		}
		if len(sizes) != 2 || sizes["TEST"] != 0 {
			t.Errorf("quick play filled %v", sizes)
		}
	})
}

func TestNewRulesHoldFromTheNextMatch(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		playing, waiting := l.Join(good, inRoom), l.Join(good, client.Options{})
		l.Play(playing)
		if err := l.SetRules(rules(t, "[ship]\nhealth = 7")); err != nil {
			t.Fatal(err)
		}
		l.Play(waiting)
		if old, fresh := ship(playing, playing).Health, ship(waiting, waiting).Health; old != 100 || fresh != 7 {
			t.Errorf("health %d in the running match and %d in the next", old, fresh)
		}
	})
}

func TestSay(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		listener := l.Join(good, inRoom)
		raw, _ := l.Hello(proto.Hello{Room: "test", Name: "<b>Zoë</b>"})
		for _, text := range []string{"", " ", "a\nb", "\x1b[2J", "a\u202eb", strings.Repeat("é", 201)} {
			raw.Say(&proto.Say{Text: text})
			servertest.Expect[*proto.Notice](raw)
		}
		for i := range 6 {
			raw.Say(&proto.Say{Text: fmt.Sprint(i, strings.Repeat("é", 199))})
		}
		if notice := servertest.Expect[*proto.Notice](raw); !strings.Contains(notice.Text, "too fast") {
			t.Errorf("the sixth line got %q", notice.Text)
		}
		_ = listener.PrepareSay("only others hear this")
		servertest.Expect[*proto.Said](raw)
		for i := range 6 {
			want := client.Msg{Player: 2, Name: "<b>Zoë</b>", Text: fmt.Sprint(i, strings.Repeat("é", 199))}
			if got, ok := listener.NextMsg(); ok != (i < 5) || ok && got != want {
				t.Errorf("line %d: %+v, %v", i, got, ok)
			}
		}
	})
}

var lockstep = client.Options{Room: "gym", Lockstep: true, Seed: 5}

func step(t *testing.T, p *player) *client.View {
	v, err := p.Step(context.Background())
	if err != nil {
		t.Error(err)
		return p.View()
	}
	return v
}

func TestLockstepAdvancesWhenAllAreDone(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		options := lockstep
		options.LosingPackets = true
		a, b := l.Join(good, options), l.Join(transport.Link{RoundTrip: 10 * time.Millisecond, Loss: 0.1}, options)
		var agents sync.WaitGroup
		for _, p := range []*player{a, b} {
			agents.Go(func() {
				for cycle := range int64(101) {
					if p == b && cycle == 50 {
						time.Sleep(8 * time.Second) // a slow thinker
					}
					p.PrepareKeys(wire.Right)
					if v := step(t, p); v.Cycle != cycle || v.Mode != wire.Playing {
						t.Errorf("step %d gave cycle %d, %v", cycle, v.Cycle, v.Mode)
						return
					}
				}
			})
		}
		agents.Wait()
		if s := b.Stats(); ship(b, a).Pos.X != 1100*fixed.Pixel || s.ForcedCycles+s.MissedCycles+s.Disconnects != 0 {
			t.Errorf("the ship is at %v; %+v", ship(b, a).Pos, s)
		}
		start := time.Now()
		if v, waited := step(t, a), time.Since(start); v.Cycle != 101 || waited.Round(time.Second) != 10*time.Second {
			t.Errorf("without the other player, cycle %d came after %v", v.Cycle, waited)
		}
	})
}

func TestLockstepIsRepeatableAndBounded(t *testing.T) {
	withLab(t, server.Config{Limits: server.Limits{LockstepRate: 500}}, func(t *testing.T, l *lab) {
		play := func(seed uint64) []wire.Entity {
			p := l.Join(transport.Link{}, client.Options{Lockstep: true, Seed: seed})
			start := time.Now()
			for range 314 { // more messages a second than real time allows
				p.PrepareFire()
				step(t, p)
			}
			if took := time.Since(start); took < 490*time.Millisecond || took > 700*time.Millisecond {
				t.Errorf("314 cycles at 500 a second took %v", took)
			}
			return entities(p)
		}
		if first := play(1); !slices.Equal(first, play(1)) || slices.Equal(first, play(2)) {
			t.Error("the seed does not decide the match")
		}
	})
}

func TestLockstepYieldsToLateRealTimeRooms(t *testing.T) {
	withLab(t, server.Config{Rules: rules(t, "", hog()), Game: invulnerable}, func(t *testing.T, l *lab) {
		human, agent := l.Join(good, client.Options{Skin: hogSkin}), l.Join(transport.Link{}, lockstep)
		l.Play(human)
		time.Sleep(time.Second)
		start := time.Now()
		for range 41 {
			step(t, agent)
		}
		if took := time.Since(start); took < 2*time.Second {
			t.Errorf("40 cycles took %v while another room ran late", took)
		}
	})
}

func TestLockstepCanBeRefused(t *testing.T) {
	withLab(t, server.Config{NoLockstep: true}, func(_ *testing.T, l *lab) { refuse(l, lockstep, wire.ReasonLockstep) })
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		l.Join(good, lockstep)
		refuse(l, client.Options{Room: "gym"}, wire.ReasonLockstep)
		if _, err := l.Join(good, inRoom).Step(context.Background()); err == nil {
			t.Error("Step works in a real-time room")
		}
		refuse(l, client.Options{Room: "test", Lockstep: true}, wire.ReasonLockstep)
	})
}
