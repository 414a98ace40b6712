package server_test

import (
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/script"
	shipkit "github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

func TestFewerSeatsPutOutOnlyThoseWhoDoNotFit(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		seats := func(n string) {
			if err := l.SetRules(rules(t, "[game]\nseats = "+n)); err != nil {
				t.Fatal(err)
			}
			time.Sleep(2 * time.Second)
		}
		first, second, third := l.Join(good, inRoom), l.Join(good, inRoom), l.Join(good, inRoom)
		_ = second.Close()
		l.Until("the seat is free", func() bool { return l.Metric("players") == 2 })
		last := l.Join(good, inRoom) // as player 2
		seats("2")
		wantReason(t, last.Err(), wire.ReasonRoomFull)
		if third.Err() != nil || third.Player() != 2 {
			t.Fatalf("player 3 is now %d: %v", third.Player(), third.Err())
		}
		refuse(l, inRoom, wire.ReasonRoomFull)

		seats("3")
		l.Play(first, third, l.Join(good, inRoom))
		before := ship(third, first)
		third.PrepareKeys(wire.Down)
		time.Sleep(time.Second)
		if after := ship(third, first); after.Pos.Y <= before.Pos.Y {
			t.Errorf("their ship went from %v to %v", before.Pos, after.Pos)
		}
	})
}

func TestQuickPlayNeverGivesADeadSeat(t *testing.T) {
	withLab(t, server.Config{Rules: rules(t, "[waves]\nfirst = 10", fate()), Game: invulnerable}, func(t *testing.T, l *lab) {
		friend, leaver := l.Join(good, client.Options{}), l.Join(good, client.Options{})
		l.Play(friend, leaver)
		die(l, leaver)
		_ = leaver.Close()
		l.Until("the seat is free", func() bool { return l.Metric("players") == 1 })
		early := l.Join(good, client.Options{})
		if early.Room().Code == friend.Room().Code {
			t.Errorf("a newcomer joined the room, with %+v", ship(early, early))
		}
		_ = early.Close()
		l.Until("the next wave", func() bool { return friend.Room().Wave == 1 })
		if late := l.Join(good, client.Options{}); late.Room().Code != friend.Room().Code || ship(late, late).Health != 100 {
			t.Errorf("after the wave a newcomer has %+v in room %s", ship(late, late), late.Room().Code)
		}
	})
}

// mortal takes 60 health from a ship each time that it puts on the doomed skin, and shows its lives as its score.
func mortal() ecs.Plugin {
	return everyTick("mortal", func(w *ecs.World, g *systems.Game) {
		for s := range shipkit.All(w) {
			if s.Look == doomedSkin {
				s.Look = 1
				g.DamageShip(s.Ship, 60, nil)
			}
			s.Score = s.Lives()
		}
	})
}

func TestRejoiningRefillsNothing(t *testing.T) {
	lives := &shipkit.Lives{Count: 2, Respawn: 5 * fixed.Second, Protection: 1}
	withLab(t, server.Config{Rules: rules(t, "[waves]\nfirst = 1000", lives, mortal())}, func(t *testing.T, l *lab) {
		friend, p := l.Join(good, inRoom), l.Join(good, inRoom)
		l.Play(friend, p)
		hurt := func() {
			_ = p.PrepareSkin(doomedSkin)
			time.Sleep(time.Second)
		}
		want := func(health, lives int) {
			t.Helper()
			if s := ship(p, p); int(s.Health) != health || int(s.Values[wire.ShipScore]) != lives {
				t.Errorf("the ship has %d health and %d lives, want %d and %d", s.Health, s.Values[wire.ShipScore], health, lives)
			}
		}
		rejoin := func(after time.Duration) {
			_ = p.Close()
			time.Sleep(after)
			p = l.Join(good, inRoom)
			time.Sleep(200 * time.Millisecond)
		}
		hurt()
		rejoin(time.Second)
		want(40, 2)
		hurt()
		rejoin(time.Second)
		want(0, 1)
		time.Sleep(3 * time.Second) // the wait goes on where it was
		want(100, 1)
		hurt()
		hurt()
		rejoin(10 * time.Second)
		want(0, 0)
	})
}

func TestTheDeadAreToldOfAReturnOnlyIfOneIsToCome(t *testing.T) {
	wait := script.Wait(100 * fixed.Second)
	campaign := &stage.Campaign{Name: "quest", Stages: []script.Step{wait, wait}}
	for _, c := range []struct {
		tuning string
		stage  int
		want   bool
	}{{"", 1, true}, {"", 2, false}, {"ship.revive = false", 1, false}} {
		withLab(t, server.Config{Rules: rules(t, c.tuning, campaign), Game: game.Options{Wave: c.stage}}, func(t *testing.T, l *lab) {
			raw, _ := l.Hello(proto.Hello{Room: "test"})
			raw.Say(&proto.Ready{On: true})
			room := servertest.Expect[*proto.Room](raw)
			for room.Wave < c.stage {
				room = servertest.Expect[*proto.Room](raw)
			}
			if room.Revive != c.want {
				t.Errorf("in stage %d of 2, with the tuning %q, a return is promised: %v", room.Wave, c.tuning, room.Revive)
			}
		})
	}
}
