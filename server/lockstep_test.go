package server_test

import (
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// A stepper is a lockstep client as protocol.md describes the least one: it never sends an input.
type stepper struct {
	*servertest.Raw
	at proto.Stamp
}

func newStepper(l *lab) *stepper {
	r, _ := l.Hello(proto.Hello{Lockstep: true, Room: "GYM"})
	return &stepper{r, servertest.Expect[*proto.State](r).Stamp}
}

func (s *stepper) done(keys wire.Keys) {
	s.Say(&proto.Done{Match: s.at.Match, Tick: s.at.Tick, Held: wire.Input{Keys: keys}})
}

// next passes over the snapshots that a waiting room repeats.
func (s *stepper) next() {
	for from := s.at; s.at == from; {
		s.at = servertest.Expect[*proto.Snapshot](s.Raw).Stamp
	}
}

func TestLockstepNeedsNoInputs(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		quick, slow := newStepper(l), newStepper(l)
		watcher := l.Join(good, client.Options{Room: "GYM", Spectate: true, Lockstep: true})
		const turns = 8 // longer in all than a silent player's seat is held
		for turn := range turns + 1 {
			quick.done(wire.Right)
			for range 5 { // the quick one waits in silence, and the slow one pings as it thinks
				slow.Post(proto.Marshal(&proto.Ping{}))
				time.Sleep(time.Second)
			}
			for _, seat := range watcher.Room().Seats {
				if seat.Away {
					t.Fatalf("in turn %d player %d is away", turn, seat.Player)
				}
			}
			time.Sleep(500 * time.Millisecond)
			slow.done(wire.Right)
			quick.next()
			slow.next()
			if want := uint32(turn * proto.TicksPerCycle); quick.at.Tick != want {
				t.Fatalf("turn %d ended at tick %d", turn, quick.at.Tick)
			}
		}
		time.Sleep(time.Second)
		for player := range wire.PlayerID(2) {
			if ship, _ := watcher.View().Ship(player + 1); ship.Pos.X != (100+10*turns)*fixed.Pixel {
				t.Errorf("player %d has come to %v", player+1, ship.Pos)
			}
		}
	})
}

func TestDoneIsHeardAfterSilenceButOnlyForTheCurrentTick(t *testing.T) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		s := newStepper(l)
		watcher := l.Join(good, client.Options{Room: "GYM", Spectate: true, Lockstep: true})
		s.done(0)
		s.next()
		time.Sleep(5 * time.Second)
		s.Say(&proto.Done{Match: s.at.Match, Tick: s.at.Tick + 3})
		time.Sleep(3 * time.Second)
		if tick := watcher.View().Tick; tick != 0 {
			t.Fatalf("done for another tick moved the room to %d", tick)
		}
		s.done(wire.Right)
		time.Sleep(100 * time.Millisecond)
		if ship, _ := watcher.View().Ship(1); watcher.View().Tick != 3 || ship.Pos.X != 110*fixed.Pixel {
			t.Errorf("at tick %d the ship is at %v", watcher.View().Tick, ship.Pos)
		}
	})
}
