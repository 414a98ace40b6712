package session

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// A KeyChange is a client's key change, with its number and when it came.
type KeyChange struct {
	proto.KeyChange
	Seq  uint16
	Came time.Time
}

// Inputs is what some inputs add up to: the newest one's fields, and each key change once.
type Inputs struct {
	Heard        time.Time
	Match, Clock uint32
	Ack          proto.Ack
	Changes      []KeyChange // oldest first
}

// An inputBuffer gathers a connection's inputs until its owner's next cycle, so
// that they never have to wake the owner.
type inputBuffer struct {
	fresh atomic.Bool
	taken Inputs // belongs to the owner

	mu      sync.Mutex
	newest  uint16 // the number of the last change
	pending Inputs
}

// add takes what is new in an input. It returns how many changes had to make way.
func (b *inputBuffer) add(m *proto.Input, now time.Time) (dropped int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for i, c := range m.Changes {
		b.addChange(KeyChange{c, m.Seq - uint16(len(m.Changes)-1-i), now})
	}
	b.addChange(KeyChange{proto.KeyChange{Tick: m.Clock, Input: m.Held}, m.Seq, now})
	in := &b.pending
	in.Changes, dropped = CapBacklog(in.Changes)
	in.Heard, in.Match, in.Clock = now, m.Match, m.Clock
	in.Ack = proto.Ack{States: m.States, Complete: m.Complete, Have: append(in.Ack.Have[:0], m.Have...), Moves: m.Moves}
	b.fresh.Store(true)
	return dropped
}

func (b *inputBuffer) addChange(c KeyChange) {
	if proto.After(c.Seq, b.newest) {
		b.pending.Changes, b.newest = append(b.pending.Changes, c), c.Seq
	}
}

func (b *inputBuffer) take() *Inputs {
	if !b.fresh.Load() {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.fresh.Store(false)
	b.taken, b.pending = b.pending, b.taken
	b.pending.Changes = b.pending.Changes[:0]
	return &b.taken
}

// CapBacklog drops the oldest changes, if there are more than an input can hold.
func CapBacklog(changes []KeyChange) (kept []KeyChange, dropped int) {
	dropped = max(len(changes)-proto.MaxKeyChanges, 0)
	return slices.Delete(changes, 0, dropped), dropped
}
