package room

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

type change struct {
	proto.KeyChange
	seq  uint16
	came time.Time
}

// inputs gathers a connection's inputs until the room's next cycle, so that
// they never have to wake the room.
type inputs struct {
	fresh atomic.Bool

	mu           sync.Mutex
	heard        time.Time
	received     uint16   // the newest change
	changes      []change // not yet collected
	match, clock uint32
	ack          proto.Ack
}

// add takes what is new in an input. It returns how many changes had to make way.
func (in *inputs) add(m *proto.Input, now time.Time) (dropped int) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for i, c := range m.Changes {
		in.addChange(change{c, m.Seq - uint16(len(m.Changes)-1-i), now})
	}
	in.addChange(change{proto.KeyChange{Tick: m.Clock, Keys: m.Keys}, m.Seq, now})
	in.changes, dropped = capBacklog(in.changes)
	in.heard, in.match, in.clock = now, m.Match, m.Clock
	in.ack = proto.Ack{States: m.States, Complete: m.Complete, Have: append(in.ack.Have[:0], m.Have...)}
	in.fresh.Store(true)
	return dropped
}

func (in *inputs) addChange(c change) {
	if proto.After(c.seq, in.received) {
		in.changes, in.received = append(in.changes, c), c.seq
	}
}

func capBacklog(changes []change) (kept []change, dropped int) {
	dropped = max(len(changes)-proto.MaxKeyChanges, 0)
	return slices.Delete(changes, 0, dropped), dropped
}

// collect moves what a member's connection has received into the room.
func (r *Room) collect(m *member) {
	if m.client == nil || !m.client.fresh.Load() {
		return
	}
	in := &m.client.inputs
	in.mu.Lock()
	defer in.mu.Unlock()
	in.fresh.Store(false)
	m.heard, m.entered = in.heard, true
	if in.match == r.match {
		m.lead = min(max(int(int32(in.clock-r.tickAfter(in.heard))), -2*proto.MaxLead), 2*proto.MaxLead)
		m.feed.Ack(&in.ack)
	}
	if m.player != 0 && !r.Lockstep {
		for _, c := range in.changes {
			if next := r.tickAfter(c.came); in.match != r.match || !proto.After(c.Tick, next) {
				c.Tick = next
			} else {
				c.Tick = next + min(c.Tick-next, proto.MaxLead)
			}
			m.queue = append(m.queue, c)
		}
		var dropped int
		if m.queue, dropped = capBacklog(m.queue); dropped > 0 {
			r.shared.Metrics.Drop(metrics.DropBacklog)
		}
	}
	in.changes = in.changes[:0]
	r.setNeutral(m, false)
}

// pressNext applies at most one change, so that each lasts a tick.
func (r *Room) pressNext(m *member) {
	if len(m.queue) > 0 && !proto.After(m.queue[0].Tick, r.world.Tick()+1) {
		r.pressThrough(m, 0)
	}
}

// pressAll is for a stopped game, in which only the last change matters.
func (r *Room) pressAll(m *member) {
	if len(m.queue) > 0 {
		r.pressThrough(m, len(m.queue)-1)
	}
}

func (r *Room) pressThrough(m *member, i int) {
	m.keys, m.seq = m.queue[i].Keys, m.queue[i].seq
	m.queue = slices.Delete(m.queue, 0, i+1)
	r.press(m, m.held())
}

func (r *Room) press(m *member, keys wire.Keys) {
	_ = r.world.ApplyKeys(m.player, keys, m.seq) // a spectator is not found
}
