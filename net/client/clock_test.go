package client_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

var (
	waiting = client.Options{}
	losing  = client.Options{LosingPackets: true}
	forced  = client.Report{Kind: client.CycleForced, Cycles: 1}
)

func missed(n int) client.Report { return client.Report{Kind: client.CyclesMissed, Cycles: n} }

func TestStoppedGameSendsEveryStepWhateverArrives(t *testing.T) {
	for _, mode := range []wire.Mode{wire.Lobby, wire.Paused, wire.GameOver} {
		play(t, mode, losing, func(_ *testing.T, s *script) {
			s.keepPreparing()
			s.until(30*ms).snapshot(0, mode)
			s.until(99 * ms).say(&proto.Room{Speed: 100})
			s.until(210*ms).wantSends(50*ms, 100*ms, 150*ms, 200*ms)
			s.wantData()
		})
	}
}

func TestRunningGameResetsTheAlarmOnEveryMessage(t *testing.T) {
	play(t, wire.Playing, losing, func(_ *testing.T, s *script) {
		s.keepPreparing()
		s.until(69*ms).snapshot(1, wire.Playing)
		s.until(130 * ms).say(&proto.Room{Speed: 100})
		s.until(310*ms).wantSends(69*ms, 200*ms, 250*ms, 300*ms)
	})
}

func TestMarginCanBeSet(t *testing.T) {
	play(t, wire.Playing, client.Options{LosingPackets: true, Margin: 5 * ms}, func(_ *testing.T, s *script) {
		s.keepPreparing()
		s.until(110*ms).wantSends(55*ms, 105*ms)
	})
}

func TestServerIsDeadAfterMoreThanFortySilentSteps(t *testing.T) {
	for mode, want := range map[wire.Mode]time.Duration{wire.Lobby: 41 * proto.Step, wire.Playing: 41*proto.Step + 20*ms} {
		play(t, mode, waiting, func(t *testing.T, s *script) {
			_, msgErr := s.WaitMsg(context.Background())
			_, dataErr := s.WaitData(context.Background())
			if after := time.Since(s.start); after != want || !errors.Is(msgErr, client.ErrServerDead) || !errors.Is(dataErr, client.ErrServerDead) {
				t.Errorf("%v: after %v: %v, %v", mode, after, msgErr, dataErr)
			}
		})
	}
	play(t, wire.Lobby, waiting, func(t *testing.T, s *script) {
		s.until(40*proto.Step+49*ms).snapshot(0, wire.Lobby)
		if err := s.until(80 * proto.Step).Err(); err != nil {
			t.Errorf("after twice 40 steps: %v", err)
		}
	})
}

func TestOnlyLosingPacketsForcesCycles(t *testing.T) {
	play(t, wire.Playing, losing, func(t *testing.T, s *script) {
		s.keepPreparing()
		s.until(130*ms).wantSends(70*ms, 120*ms)
		s.wantData(forced, cycle(-1), forced, cycle(-2))
		if s.Cycle() != 2 || s.View().Tick != 6 || s.Stats().ForcedCycles != 2 {
			t.Errorf("cycle %d, %+v", s.Cycle(), s.Stats())
		}
	})
	play(t, wire.Playing, waiting, func(t *testing.T, s *script) {
		s.keepPreparing()
		s.until(time.Second).wantSends()
		if s.wantData(); s.Cycle() != 0 {
			t.Errorf("cycle %d", s.Cycle())
		}
	})
}

func TestModeComesBeforeTimeAndTheBufferGoesOnceACycle(t *testing.T) {
	play(t, wire.Lobby, losing, func(_ *testing.T, s *script) {
		s.keepPreparing()
		s.until(10*ms).snapshot(1, wire.Playing, 1, 2)
		s.wantData(client.ModeChange{Mode: wire.Playing, Match: 1},
			wire.Event{Name: wire.EventWave, Tick: 3, Value: 1}, wire.Event{Name: wire.EventWave, Tick: 3, Value: 2}, cycle(1))
		s.until(20*ms).snapshot(1, wire.Playing)  // again
		s.until(100*ms).snapshot(2, wire.Playing) // forced at 90
		s.until(150*ms).snapshot(3, wire.Playing)
		s.wantSends(10*ms, 90*ms, 150*ms)
		s.wantData(forced, cycle(-2), cycle(2), cycle(3))
	})
}

func TestMissedCyclesAndAWrongClockAreReported(t *testing.T) {
	var log strings.Builder
	options := losing
	options.Logger = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	play(t, wire.Playing, options, func(t *testing.T, s *script) {
		s.until(100*ms).snapshot(2, wire.Playing)
		s.wantData(forced, cycle(-1), missed(1), cycle(2))

		s.until(280*ms).snapshot(3, wire.Playing)
		s.wantData(forced, cycle(-3), forced, cycle(-4), forced, cycle(-5), client.Report{Kind: client.ClockAhead, Cycles: 2}, cycle(3))

		s.until(360*ms).snapshot(8, wire.Playing)
		s.wantData(forced, cycle(-4), missed(4), client.Report{Kind: client.ClockBehind, Cycles: 3}, cycle(8))

		if got := s.Stats(); got.MissedCycles != 5 || got.ForcedCycles != 5 || got.ClockAhead != 1 || got.ClockBehind != 1 || got.Loss < 0.04 || s.Cycle() != 8 {
			t.Errorf("cycle %d, %+v", s.Cycle(), got)
		}
	})
	for _, kind := range []client.ReportKind{client.CyclesMissed, client.CycleForced, client.ClockAhead, client.ClockBehind} {
		if !strings.Contains(log.String(), string(kind)) {
			t.Errorf("%q was not logged", kind)
		}
	}
}

func TestReorderedOldSnapshotChangesNothing(t *testing.T) {
	play(t, wire.Playing, losing, func(t *testing.T, s *script) {
		s.until(50*ms).snapshot(2, wire.Playing)
		s.until(130 * ms).data()
		s.snapshot(1, wire.Paused)
		s.snapshot(2, wire.Playing)
		if s.wantData(); s.Cycle() != 3 || s.Mode() != wire.Playing {
			t.Errorf("cycle %d, %v", s.Cycle(), s.Mode())
		}
	})
}
