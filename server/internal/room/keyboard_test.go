package room

import (
	"slices"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/room/session"
)

func changes(ticks ...uint32) (all []session.KeyChange) {
	for i, tick := range ticks {
		all = append(all, session.KeyChange{KeyChange: proto.KeyChange{Tick: tick, Input: wire.Input{Keys: wire.Keys(i + 1)}}, Seq: uint16(i + 1)})
	}
	return all
}

func tick100(time.Time) uint32 { return 100 }

func TestEachKeyChangeLastsATickAndNoneIsFarAhead(t *testing.T) {
	for timed, want := range map[bool][]uint32{true: {100, 101, 105, 100 + proto.MaxLead}, false: {100, 101, 102, 103}} {
		var k keyboard
		k.enqueue(changes(3, 3, 105, 9000), timed, tick100)
		var got []uint32
		for tick := uint32(100); tick < 200; tick++ {
			if k.next(tick) {
				got = append(got, tick)
			}
		}
		if !slices.Equal(got, want) || k.held().Keys != 4 || k.seq != 4 {
			t.Errorf("timed %v: changes at %v, want %v; then %+v", timed, got, want, k)
		}
	}
}

func TestABacklogKeepsTheNewestKeys(t *testing.T) {
	var k keyboard
	dropped := k.enqueue(changes(make([]uint32, proto.MaxKeyChanges+3)...), true, tick100)
	if dropped != 3 || !k.last() || k.last() || k.seq != proto.MaxKeyChanges+3 {
		t.Errorf("%d dropped; then %+v", dropped, k)
	}
}
