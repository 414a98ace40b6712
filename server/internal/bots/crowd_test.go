package bots_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/internal/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/bots"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

func play(t *testing.T, players int, link transport.Link, o client.Options, duration time.Duration) (s bots.Summary) {
	synctest.Test(t, func(t *testing.T) {
		l := servertest.Start(t, server.Config{Game: game.Options{Seed: 1}})
		o.Pin, o.ListenPacket = l.Pin(), l.Network.Host(link).ListenPacket
		crowd, err := bots.Join(t.Context(), bots.Options{Address: l.Addr(), Players: players, Client: o})
		if err != nil {
			t.Fatal(err)
		}
		s = crowd.Play(t.Context(), duration, nil)
	})
	if s.Joined != players || s.Desyncs+s.Disconnects != 0 || s.Lost != 0 {
		t.Errorf("%+v", s)
	}
	return s
}

func TestBotsPlaySeveralWavesOnSmallSnapshots(t *testing.T) {
	s := play(t, 8, servertest.Good, client.Options{}, 45*time.Second)
	if s.Rooms != 2 || s.Wave < 4 || s.SnapshotsPerSecond < 19.9 || s.SnapshotsPerSecond > 20.1 || s.BytesPerSnapshot > 100 ||
		s.InputDelayP99 != 50 || s.MissedCycles != 0 {
		t.Errorf("%+v", s)
	}
}

func TestLossShowsAsMissedCyclesAndAsForcedOnlyIfAsked(t *testing.T) {
	for _, losing := range []bool{false, true} {
		s := play(t, 4, transport.Link{RoundTrip: 10 * time.Millisecond, Loss: 0.2}, client.Options{LosingPackets: losing}, 10*time.Second)
		if s.MissedCycles < 100 || (s.ForcedCycles > 100) != losing || (s.ForcedCycles == 0) == losing {
			t.Errorf("%+v", s)
		}
	}
}

func TestLockstepBotsRunAsFastAsTheLinkAllows(t *testing.T) {
	if s := play(t, 4, transport.Link{RoundTrip: 2 * time.Millisecond}, client.Options{Lockstep: true}, time.Second); s.TicksPerSecond < 1400 {
		t.Errorf("%+v", s)
	}
}
