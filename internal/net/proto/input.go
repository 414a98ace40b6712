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

// Input carries what a player holds, and what it has of the published state:
//
//	[9, match, states, complete, have, clock, keys, sticks, seq, changes, moves?, missing?]
type Input struct {
	Match uint32
	Ack
	Clock   uint32
	Held    wire.Input
	Seq     uint16      // of the last of Changes
	Changes []KeyChange // oldest first
}

// An Ack says which log positions a client has covered.
type Ack struct {
	States   uint32   // State messages received on this connection
	Complete uint32   // the position at which it last held the whole state
	Have     []uint32 // lengths after Complete: covered, missing, covered…
	Moves    MovesAck
}

// A MovesAck says which numbered sections of moves a client has had since its last state.
type MovesAck struct {
	Newest  uint32 // or 0
	Missing uint32 // bit i stands for the number Newest-1-i
}

// A KeyChange is what a player holds from a tick on.
type KeyChange struct {
	Tick uint32
	wire.Input
}

const changeElements = 1 + heldElements

// Encode implements Message.
func (m *Input) Encode(w *pack.Writer) {
	elements := 7 + heldElements
	if m.Moves.Newest != 0 {
		elements += 2
	}
	begin(w, typeInput, elements)
	w.Int(int64(m.Match), int64(m.States), int64(m.Complete))
	w.Array(len(m.Have))
	for _, n := range m.Have {
		w.Int(int64(n))
	}
	w.Int(int64(m.Clock))
	encodeHeld(w, m.Held)
	w.Int(int64(m.Seq))
	w.Array(changeElements * len(m.Changes))
	for _, c := range m.Changes {
		w.Int(int64(m.Clock - c.Tick))
		encodeHeld(w, c.Input)
	}
	if m.Moves.Newest != 0 {
		w.Int(int64(m.Moves.Newest), int64(m.Moves.Missing))
	}
}

func (m *Input) decode(l *pack.List) {
	l.Need(7 + heldElements)
	pack.Int(l, &m.Match)
	pack.Int(l, &m.States)
	pack.Int(l, &m.Complete)
	m.Have = m.Have[:0]
	for have := l.List(MaxHave); have.Len() > 0; {
		m.Have = append(m.Have, uint32(have.Range(0, 1<<31)))
	}
	pack.Int(l, &m.Clock)
	m.Held = decodeHeld(l)
	pack.Int(l, &m.Seq)
	changes := l.List(changeElements * MaxKeyChanges)
	if changes.Len()%changeElements != 0 {
		l.Fail(errors.New("changes must come in threes"))
	}
	m.Changes = m.Changes[:0]
	for changes.Len() > 0 {
		var c KeyChange
		pack.Int(&changes, &c.Tick)
		c.Input = decodeHeld(&changes)
		c.Tick = m.Clock - c.Tick
		m.Changes = append(m.Changes, c)
	}
	pack.Int(l, &m.Moves.Newest)
	pack.Int(l, &m.Moves.Missing)
}
