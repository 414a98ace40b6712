package server_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems"
)

// doomedSkin marks a ship that the plugin fate brings down.
const doomedSkin = 6

// fate gives each living ship as many points a tick as its number, and lets a test kill one.
func fate() ecs.Plugin {
	return everyTick("fate", func(_ *ecs.World, g *systems.Game) {
		for _, s := range g.Ships() {
			if s.Look == doomedSkin {
				s.Health = 0
			}
			if s.Alive() {
				s.Score += int(s.Player)
			}
		}
	})
}

func die(l *lab, p *player) {
	_ = p.PrepareSkin(doomedSkin)
	l.Until("the ship is down", func() bool { return ship(p, p).Health == 0 })
}

func named(name string) client.Options { return client.Options{Room: "test", Name: name} }

func TestASeatLeftDeadWaitsForTheNextWave(t *testing.T) {
	for _, revive := range []bool{true, false} {
		tuning := fmt.Sprint("[waves]\nfirst = 10\n[ship]\nrevive = ", revive)
		withLab(t, server.Config{Rules: rules(t, tuning, fate()), Game: invulnerable}, func(t *testing.T, l *lab) {
			early, friend, p, late := l.Join(good, inRoom), l.Join(good, inRoom), l.Join(good, inRoom), l.Join(good, inRoom)
			l.Play(early, friend, p, late)
			_ = early.Close() // a lower seat is free, and was left alive
			for _, leaver := range []*player{p, late} {
				die(l, leaver)
				_ = leaver.Close()
			}
			again := l.Join(good, inRoom)
			if s := ship(again, again); s.ID == 0 || s.Health != 0 {
				t.Errorf("joining again gave %+v", s)
			}
			l.Until("the next wave", func() bool { return friend.Room().Wave == 1 })
			after := l.Join(good, inRoom)
			if (ship(again, after).Health > 0) != revive || (ship(after, after).Health > 0) != revive {
				t.Errorf("with revive = %v the next wave has %+v and %+v", revive, ship(again, after), ship(after, after))
			}
		})
	}
}

func TestLeavingFreesTheSeatUnderLoss(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		friend := l.Join(good, inRoom)
		for i := range 50 {
			p := l.Join(transport.Link{RoundTrip: 100 * time.Millisecond, Loss: 0.2}, inRoom)
			time.Sleep(time.Second)
			_ = p.Close()
			time.Sleep(200 * time.Millisecond)
			if seats := friend.Room().Seats; len(seats) != 1 || !errors.Is(p.Err(), client.ErrClosed) {
				t.Fatalf("leave %d left %+v, and the client says %v", i, seats, p.Err())
			}
		}
	})
}

func TestLeavingInABreakFreesTheSeatWhenItEnds(t *testing.T) {
	for _, before := range []time.Duration{0, 4 * time.Second} { // noticed or not
		withLab(t, server.Config{}, func(t *testing.T, l *lab) {
			p, friend := l.Join(good, inRoom), l.Join(good, inRoom)
			p.Host.Cut(true, true)
			time.Sleep(before)
			time.AfterFunc(5*time.Second, func() { p.Host.Cut(false, false) })
			start := time.Now()
			err := p.Leave(context.Background())
			took := time.Since(start)
			time.Sleep(100 * time.Millisecond)
			if r := friend.Room(); err != nil || took > 8*time.Second || len(r.Seats) != 1 || r.Host != friend.Player() {
				t.Errorf("after %v: %v, %+v", took, err, r)
			}
		})
	}
}

func TestTheNextPlayerIsHostWhileTheHostIsAway(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		host, next := l.Join(good, named("Ada")), l.Join(good, inRoom)
		l.Play(host, next)
		host.PreparePause(true)
		next.PreparePause(true)
		time.Sleep(time.Second)
		if n := servertest.Take[client.Notice](next); len(n) != 1 || !strings.HasSuffix(n[0].Text, "ask Ada") {
			t.Errorf("a guest is told %+v", n)
		}
		host.Host.Cut(true, true)
		time.Sleep(2500 * time.Millisecond)
		next.PreparePause(false)
		time.Sleep(500 * time.Millisecond)
		if next.Mode() != wire.Playing || next.Room().Host != next.Player() {
			t.Errorf("with the host away: %v, %+v", next.Mode(), next.Room())
		}
		host.Host.Cut(false, false)
		l.Until("the host is back", func() bool { return next.Room().Host == host.Player() })
	})
}

func lines(p *player) (texts []string) {
	for m, ok := p.NextMsg(); ok; m, ok = p.NextMsg() {
		texts = append(texts, m.Text)
	}
	return texts
}

func TestWhatIsSaidInABreakArrivesOnce(t *testing.T) {
	// With only the way down cut, the server takes the requests and its receipts are lost.
	for _, up := range []bool{true, false} {
		withLab(t, server.Config{}, func(t *testing.T, l *lab) {
			p, friend := l.Join(good, inRoom), l.Join(good, inRoom)
			say := func(text string, wait time.Duration) {
				_, _ = p.PrepareSay(text), friend.PrepareSay(text)
				time.Sleep(wait)
			}
			say("before", time.Second)
			p.Host.Cut(up, true)
			p.PrepareReady(true)
			say("unnoticed", 3*time.Second)
			say("noticed", time.Second)
			say("again", time.Second)
			p.Host.Cut(false, false)
			time.Sleep(5 * time.Second)
			say("after", time.Second)
			want := []string{"before", "unnoticed", "noticed", "again", "after"}
			if sent, heard := lines(friend), lines(p); !slices.Equal(sent, want) || !slices.Equal(heard, want) || !friend.Room().Seats[0].Ready {
				t.Errorf("sent %q, heard %q, seats %+v", sent, heard, friend.Room().Seats)
			}
		})
	}
}

func TestASpectatorIsToldOfALineThatMayBeLost(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		friend, p := l.Join(good, inRoom), l.Join(good, client.Options{Room: "test", Spectate: true})
		p.Host.Cut(true, true)
		_ = p.PrepareSay("unnoticed")
		time.Sleep(3 * time.Second)
		_ = p.PrepareSay("noticed")
		p.Host.Cut(false, false)
		time.Sleep(5 * time.Second)
		notices, heard := servertest.Take[client.Notice](p), lines(friend)
		if len(notices) != 1 || !strings.HasSuffix(notices[0].Text, "unnoticed") || !slices.Equal(heard, []string{"noticed"}) {
			t.Errorf("notices %+v, and the room heard %q", notices, heard)
		}
	})
}

func TestASpectatorHearsOnceWhatWasSaidInABreak(t *testing.T) {
	for _, heardBefore := range [][]string{nil, {"before"}} {
		withLab(t, server.Config{}, func(t *testing.T, l *lab) {
			friend := l.Join(good, inRoom)
			say := func(texts ...string) {
				for _, text := range texts {
					_ = friend.PrepareSay(text)
					time.Sleep(3 * time.Second)
				}
			}
			say("in private")
			p := l.Join(good, client.Options{Room: "test", Spectate: true})
			say(heardBefore...)
			p.Host.Cut(true, true)
			say("missed")
			p.Host.Cut(false, false)
			time.Sleep(5 * time.Second)
			say("after")
			if got, want := lines(p), slices.Concat(heardBefore, []string{"missed", "after"}); !slices.Equal(got, want) {
				t.Errorf("heard %q, want %q", got, want)
			}
		})
	}
}

// startDrain drains in the background, until the test ends.
func startDrain(l *lab) {
	var draining sync.WaitGroup
	draining.Go(func() { _ = l.Drain(l.T.Context()) }) // it says only whether the test cut it short
	l.T.Cleanup(draining.Wait)
}

func TestADrainNoticeOutlastsABreak(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		for i := range 2 {
			p.Host.Cut(true, true)
			time.Sleep(3 * time.Second)
			if i == 0 {
				startDrain(l)
			}
			p.Host.Cut(false, false)
			time.Sleep(5 * time.Second)
		}
		if n := servertest.Take[client.Notice](p); len(n) != 1 || n[0].Code != "draining" || p.Stats().Disconnects != 2 {
			t.Errorf("notices %+v; %+v", n, p.Stats())
		}
	})
}

func TestQuickPlayPassesOverAPausedRoom(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		host := l.Join(good, client.Options{})
		l.Play(host)
		host.PreparePause(true)
		l.Until("the pause", func() bool { return host.Mode() == wire.Paused })
		if p := l.Join(good, client.Options{}); p.Room().Code == host.Room().Code {
			t.Error("quick play chose the paused room")
		}
		if p := l.Join(good, client.Options{Room: host.Room().Code}); p.Mode() != wire.Paused {
			t.Error("its code does not lead to the paused room")
		}
	})
}

func TestAskingForAnExistingRoomMakesNone(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		l.Join(good, inRoom)
		typo := l.Connect()
		typo.Say(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion, Room: "tset", Existing: true})
		typo.ExpectBye(wire.ReasonNoRoom)
		if _, welcome := l.Hello(proto.Hello{Room: "test", Existing: true}); welcome.Player != 2 || l.Metric("rooms") != 1 {
			t.Errorf("%+v, with %v rooms", welcome, l.Metric("rooms"))
		}
	})
}

func TestPlayersCanBeSeenAndToldApart(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		l.Join(good, client.Options{Room: "test", Name: "Ace", Skin: 2})
		l.Join(good, named("\u200b"))
		l.Join(good, named("Ace"))
		var got []string
		for _, seat := range l.Join(good, named(" ace  ")).Room().Seats {
			got = append(got, fmt.Sprint(seat.Name, "/", seat.Skin))
		}
		if want := []string{"Ace/2", "Pilot 2/1", "Ace 2/3", "ace 3/4"}; !slices.Equal(got, want) {
			t.Errorf("names and skins %q, want %q", got, want)
		}
	})
}
