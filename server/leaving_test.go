package server_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
)

func TestAPausedRoomDoesNotHoldADrain(t *testing.T) {
	for _, pausedFirst := range []bool{true, false} {
		withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
			p := l.Join(good, inRoom)
			l.Play(p)
			pause := func() { p.PreparePause(true); p.Send() }
			if pausedFirst {
				pause()
				time.Sleep(time.Minute)
			} else {
				time.AfterFunc(time.Second, pause)
			}
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			start := time.Now()
			err := l.Drain(ctx)
			if took := time.Since(start); err != nil || took < 5*time.Second || took > 15*time.Second {
				t.Errorf("the drain took %v: %v", took, err)
			}
			wantReason(t, p.Err(), wire.ReasonDraining)
		})
	}
}

func TestLeaversAreNotCountedAsRefused(t *testing.T) {
	withLab(t, server.Config{}, func(t *testing.T, l *lab) {
		for i := range 30 {
			_ = l.Join(good, client.Options{Room: fmt.Sprint(i)}).Close()
		}
		l.Until("all have left", func() bool { return l.Metric("connections") == 0 })
		if n := l.Metric(`refusals_total{reason="no-room"}`); n != 0 {
			t.Errorf("%v refusals", n)
		}
	})
}

func TestResumingInALoopEarnsOneStateASecond(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		_, seat := l.Hello(proto.Hello{Room: "LOOP"})
		time.Sleep(time.Second)
		before := l.Metric("states_total")
		for start := time.Now(); time.Since(start) < 5*time.Second; time.Sleep(100 * time.Millisecond) {
			r, _ := l.Hello(proto.Hello{Room: "LOOP", ResumeToken: seat.ResumeToken})
			r.Say(&proto.Resync{})
		}
		if states := l.Metric("states_total") - before; states < 3 || states > 7 {
			t.Errorf("%v states in 5 s", states)
		}
	})
}
