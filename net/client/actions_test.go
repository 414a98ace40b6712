package client_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

func TestSendEmptiesTheBufferAtOnce(t *testing.T) {
	play(t, wire.Playing, waiting, func(t *testing.T, s *script) {
		s.PrepareSpeed(50)
		s.PrepareSpeed(150)
		s.PrepareReady(true)
		s.PreparePause(true)
		if s.PrepareSkin(3) != nil || s.PrepareSay("hi") != nil || s.PrepareSkin(7) == nil || s.PrepareSay("a\nb") == nil {
			t.Error("skins or lines are not checked")
		}
		s.PrepareKeys(wire.Up)
		s.PrepareFire()
		s.until(10 * ms).Send()
		s.until(50*ms).snapshot(1, wire.Playing)

		var got []proto.Message
		for _, r := range s.requests {
			got = append(got, r.message)
		}
		want := []proto.Message{&proto.Skin{Skin: 3}, &proto.Speed{Percent: 150}, &proto.Say{Text: "hi"}, &proto.Pause{On: true}, &proto.Ready{On: true}}
		if diff := cmp.Diff(want, got); diff != "" || s.requests[4].at != 10*ms {
			t.Error(diff, s.requests)
		}
		for i, at := range []time.Duration{10 * ms, 50 * ms} { // sent, then repeated
			in := s.inputs[1+i].message.(*proto.Input)
			if s.inputs[1+i].at != at || in.Seq != 2 || in.Held.Keys != wire.Up || len(in.Changes) != 2 || in.Changes[0].Keys != wire.Up|wire.Shoot {
				t.Errorf("at %v: %+v", s.inputs[1+i].at, in)
			}
		}
	})
}

func TestEmptyBufferSendsOnlyTheHeartbeat(t *testing.T) {
	play(t, wire.Playing, waiting, func(t *testing.T, s *script) {
		for n := range uint32(40) {
			s.until(time.Duration(n+1)*proto.Step).snapshot(n+1, wire.Playing)
		}
		if s.wantSends(); len(s.inputs) != 11 {
			t.Errorf("%d inputs in 2 s, want the first and five a second", len(s.inputs))
		}
	})
}
