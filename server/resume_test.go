package server_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

func TestSilenceCostsKeysThenPresenceThenTheSeat(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		friend, p := l.Join(good, inRoom), l.Join(good, inRoom)
		l.Play(friend, p)
		p.PrepareKeys(wire.Right)
		time.Sleep(time.Second)
		var cut time.Time
		expect := func(after time.Duration, moving, away, seated bool) {
			t.Helper()
			time.Sleep(time.Until(cut.Add(after)))
			s, seats := ship(p, friend), friend.Room().Seats
			if moving != (s.Step.X > 0) || seated != (len(seats) == 2) || seated != (s.ID != 0) || seated && away != seats[1].Away {
				t.Errorf("after %v: ship %+v, seats %+v", after, s, seats)
			}
		}

		cut = time.Now()
		p.Host.Cut(true, false)
		expect(750*time.Millisecond, true, false, true)
		expect(1200*time.Millisecond, false, false, true)
		p.Host.Cut(false, false)
		expect(1900*time.Millisecond, true, false, true)

		cut = time.Now()
		p.Host.Cut(true, true)
		expect(1750*time.Millisecond, false, false, true)
		expect(2200*time.Millisecond, false, true, true)
		expect(21750*time.Millisecond, false, true, true)
		expect(22200*time.Millisecond, false, false, false)
		time.Sleep(time.Minute)
		if l.Metric("players") != 1 || l.Metric("connections") != 1 || !errors.Is(p.WaitResume(context.Background()), client.ErrServerDead) {
			t.Errorf("%v players, %v connections, and the client says %v", l.Metric("players"), l.Metric("connections"), p.Err())
		}
	})
}

func TestClientResumesWithItsShipScoreAndEvents(t *testing.T) {
	config := server.Config{
		Rules: rules(t, "[enemy.basic]\nsize = [40, 1080]\namplitude = 0"),
		Game:  game.Options{Seed: 1, Invulnerable: true, Spawn: "basic"},
	}
	withLab(t, config, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		p.PrepareKeys(wire.Shoot)
		l.Until("it scores", func() bool { return ship(p, p).Values[wire.ShipScore] > 0 })
		friend, before := l.Join(good, inRoom), ship(p, p)
		friend.PrepareKeys(wire.Shoot)
		servertest.Take[wire.Event](p)
		servertest.Take[wire.Event](friend)

		p.Host.Cut(true, true)
		time.Sleep(6 * time.Second)
		if !errors.Is(p.Err(), client.ErrServerDead) {
			t.Errorf("in silence the client says %v", p.Err())
		}
		p.Host.Cut(false, false)
		if err := p.WaitResume(context.Background()); err != nil {
			t.Fatal(err)
		}
		time.Sleep(40 * time.Second) // past the old connection's time-out
		after := ship(p, p)
		if p.Err() != nil || after.ID != before.ID || after.Values[wire.ShipScore] <= before.Values[wire.ShipScore] || l.Metric("resumes_total") != 1 {
			t.Errorf("ship %+v became %+v; %v", before, after, p.Err())
		}
		if got, want := servertest.Take[wire.Event](p), servertest.Take[wire.Event](friend); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%d events across the resume, want %d", len(got), len(want))
		}
	})
}

func TestOldConnectionsLateCloseSparesTheResumedOne(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		old, welcome := l.Hello(proto.Hello{Room: "test"})
		refused := l.Connect()
		refused.Say(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion, Room: "test", ResumeToken: "A GUESS"})
		refused.ExpectBye(wire.ReasonResume)

		fresh, again := l.Hello(proto.Hello{Room: "test", ResumeToken: welcome.ResumeToken})
		if bye := servertest.Expect[*proto.Bye](old); bye.Code != wire.ReasonReplaced {
			t.Errorf("the old connection was told %+v", bye)
		}
		old.Leave()
		time.Sleep(time.Second)
		fresh.Say(&proto.Say{Text: "still here"})
		if said := servertest.Expect[*proto.Said](fresh); said.Player != welcome.Player || again.Player != welcome.Player || l.Metric("players") != 1 {
			t.Errorf("%+v", said)
		}
	})
}

func TestAnAttemptThatWasHeldUpSparesALaterOne(t *testing.T) {
	withLab(t, server.Config{}, func(_ *testing.T, l *lab) {
		_, welcome := l.Hello(proto.Hello{Room: "test"})
		resume := proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion, Room: "test", ResumeToken: welcome.ResumeToken}
		for range 12 { // which wait for their turns, and get them in any order
			l.Connect().Say(&resume)
		}
		last, _ := l.Hello(resume)
		time.Sleep(13 * time.Second)
		last.Say(&proto.Say{Text: "still here"})
		servertest.Expect[*proto.Said](last)
	})
}

func TestNATRebindGoesUnnoticed(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		for range 3 {
			fly(2*time.Second, p)
			p.Host.Rebind()
		}
		fly(5*time.Second, p)
		if s := p.Stats(); s.Disconnects != 0 || s.Snapshots < 200 || p.Err() != nil {
			t.Errorf("%+v, %v", s, p.Err())
		}
	})
}

func TestClientsLearnOfARestartAtOnce(t *testing.T) {
	withLab(t, server.Config{DataDir: t.TempDir()}, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		time.Sleep(time.Second)
		l.Restart()
		time.Sleep(500 * time.Millisecond)
		if p.Err() != nil || p.Stats().Disconnects != 1 || l.Metric("players") != 1 {
			t.Errorf("%+v, %v", p.Stats(), p.Err())
		}
	})
}

func TestAbandonedJoinsLeaveNothing(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		left := func() float64 { return l.Metric("rooms") + l.Metric("players") + l.Metric("connections") }
		l.Connect().Close("")
		half := l.Connect()
		half.Say(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion, Room: "half"})
		time.Sleep(6 * time.Millisecond)
		half.Close("")
		welcomed, _ := l.Hello(proto.Hello{})
		welcomed.Close("")
		time.Sleep(100 * time.Millisecond)
		if left() != 0 {
			t.Error("closed connections left something behind")
		}

		vanished, _ := l.Hello(proto.Hello{})
		vanished.Host.Unplug()
		mute := l.Connect()
		time.Sleep(25 * time.Second)
		if left() != 0 || mute.Context().Err() == nil {
			t.Error("silent connections left something behind")
		}
	})
}
