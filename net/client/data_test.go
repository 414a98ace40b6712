package client_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

func TestSlowAgentLosesTheOldestViewsFirst(t *testing.T) {
	wave := func(n int32) wire.Event { return wire.Event{Name: wire.EventWave, Tick: 3 * uint32(n), Value: n} }
	play(t, wire.Playing, client.Options{QueueLength: 3}, func(t *testing.T, s *script) {
		s.snapshot(1, wire.Playing, 1)
		for n := range uint32(4) {
			s.snapshot(2+n, wire.Playing)
		}
		s.wantData(wave(1), cycle(4), cycle(5))
		for n := range uint32(4) {
			s.snapshot(6+n, wire.Playing, int64(6+n))
		}
		s.wantData(wave(7), wave(8), wave(9))
		if got := s.Stats(); got.DroppedViews != 7 || got.DroppedData != 1 || s.View().Cycle != 9 {
			t.Errorf("%+v", got)
		}
	})
}

func TestChatIsQueuedApartAndMadeSafe(t *testing.T) {
	play(t, wire.Lobby, client.Options{QueueLength: 2}, func(t *testing.T, s *script) {
		for n := range 3 {
			s.say(&proto.Said{Player: 2, Name: "B", Text: fmt.Sprint(n, "\x1b")})
		}
		s.say(&proto.Said{Player: 1, Name: "A", Text: "its own"})
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		for _, want := range []string{"1\ufffd", "2\ufffd"} {
			if m, err := s.WaitMsg(ctx); m != (client.Msg{Player: 2, Name: "B", Text: want}) {
				t.Errorf("%+v, %v", m, err)
			}
		}
		if _, err := s.WaitMsg(ctx); !errors.Is(err, context.DeadlineExceeded) || s.Stats().DroppedMsgs != 1 {
			t.Errorf("%v, %+v", err, s.Stats())
		}
		_ = s.Close()
		if _, err := s.WaitData(context.Background()); !errors.Is(err, client.ErrClosed) {
			t.Errorf("after Close: %v", err)
		}
	})
}

func TestWrongViewAsksForTheWholeStateOnce(t *testing.T) {
	play(t, wire.Playing, waiting, func(t *testing.T, s *script) {
		for n := range uint32(2) {
			s.say(&proto.Snapshot{Stamp: proto.Stamp{Match: 1, Tick: 3 + 3*n, Mode: wire.Playing}, Delta: proto.Delta{HasChecksum: true, Checksum: 1}})
		}
		s.wantData(client.Report{Kind: client.Desync}, cycle(1), cycle(2))
		if s.wantSends(0); s.requests[0].message.(*proto.Resync) == nil || s.Stats().Desyncs != 1 {
			t.Errorf("%+v", s.Stats())
		}
	})
}
