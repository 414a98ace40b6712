package proto

import (
	"errors"

	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

// Limits of an Input.
const (
	MaxHave       = 31
	MaxKeyChanges = 32
	MaxLead       = 60 // ticks
)

// Input carries a client's keys, and what it has of the published state:
//
//	[9, match, states, complete, have, clock, keys, seq, key changes]
type Input struct {
	Match uint32
	Ack
	Clock   uint32
	Keys    wire.Keys
	Seq     uint16      // of the last of Changes
	Changes []KeyChange // oldest first
}

// An Ack says which log positions a client has covered.
type Ack struct {
	States   uint32   // State messages received on this connection
	Complete uint32   // the position at which it last held the whole state
	Have     []uint32 // lengths after Complete: covered, missing, covered…
}

// A KeyChange is the keys held from a tick on.
type KeyChange struct {
	Tick uint32
	Keys wire.Keys
}

// Encode implements Message.
func (m *Input) Encode(w *pack.Writer) {
	begin(w, typeInput, 8)
	w.Int(int64(m.Match), int64(m.States), int64(m.Complete))
	w.Array(len(m.Have))
	for _, n := range m.Have {
		w.Int(int64(n))
	}
	w.Int(int64(m.Clock), int64(m.Keys), int64(m.Seq))
	w.Array(2 * len(m.Changes))
	for _, c := range m.Changes {
		w.Int(int64(m.Clock-c.Tick), int64(c.Keys))
	}
}

func (m *Input) decode(l *pack.List) {
	l.Need(8)
	pack.Int(l, &m.Match)
	pack.Int(l, &m.States)
	pack.Int(l, &m.Complete)
	m.Have = m.Have[:0]
	for have := l.List(MaxHave); have.Len() > 0; {
		m.Have = append(m.Have, uint32(have.Range(0, 1<<31)))
	}
	pack.Int(l, &m.Clock)
	pack.Int(l, &m.Keys)
	pack.Int(l, &m.Seq)
	changes := l.List(2 * MaxKeyChanges)
	if changes.Len()%2 != 0 {
		l.Fail(errors.New("key changes must come in pairs"))
	}
	m.Changes = m.Changes[:0]
	for changes.Len() > 0 {
		var c KeyChange
		pack.Int(&changes, &c.Tick)
		pack.Int(&changes, &c.Keys)
		c.Tick = m.Clock - c.Tick
		m.Changes = append(m.Changes, c)
	}
}
