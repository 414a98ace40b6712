package room

import (
	"slices"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/room/session"
)

// A keyboard is what one player holds: the input in force, and the changes to come.
type keyboard struct {
	input    wire.Input
	seq      uint16              // of the change that set input
	queue    []session.KeyChange // yet to be applied
	released bool                // the keys are let go of, for silence
}

// held returns the input that is in force.
func (k *keyboard) held() wire.Input {
	if k.released {
		return wire.Input{Keys: wire.Cancel}
	}
	return k.input
}

// enqueue gives each change a tick, no sooner than the first after it came.
// Unless timed is set, the ticks that the changes ask for are of another match.
func (k *keyboard) enqueue(changes []session.KeyChange, timed bool, tickAfter func(time.Time) uint32) (dropped int) {
	for _, c := range changes {
		next := tickAfter(c.Came)
		if timed && proto.After(c.Tick, next) {
			c.Tick = next + min(c.Tick-next, proto.MaxLead)
		} else {
			c.Tick = next
		}
		k.queue = append(k.queue, c)
	}
	k.queue, dropped = session.CapBacklog(k.queue)
	return dropped
}

// next takes at most one change that is due at tick, so that each lasts a tick.
func (k *keyboard) next(tick uint32) (changed bool) {
	if len(k.queue) == 0 || proto.After(k.queue[0].Tick, tick) {
		return false
	}
	k.takeThrough(0)
	return true
}

// last is for a stopped game, in which only the last change matters.
func (k *keyboard) last() (changed bool) {
	if len(k.queue) == 0 {
		return false
	}
	k.takeThrough(len(k.queue) - 1)
	return true
}

func (k *keyboard) takeThrough(i int) {
	k.input, k.seq = k.queue[i].Input, k.queue[i].Seq
	k.queue = slices.Delete(k.queue, 0, i+1)
}

// retime makes every waiting change due at a new match's first tick.
func (k *keyboard) retime(tick uint32) {
	for i := range k.queue {
		k.queue[i].Tick = tick
	}
}
