// Package room runs one world, and the seats around it, on a goroutine of its
// own. Others reach a room only by posting work to it, and it never waits for
// a connection.
package room

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// Options describe one room.
type Options struct {
	Code     string
	Lockstep bool
	// Seed is the first match's. Each later match adds one.
	Seed uint64
	// Left is called when a player or a spectator has given up their place.
	Left func(spectator bool)
}

// A Room is one match after another, for the same seats.
type Room struct {
	Options
	shared *Shared
	log    *slog.Logger
	ctx    context.Context
	end    context.CancelCauseFunc
	done   chan struct{}
	inbox  chan func()
	status atomic.Pointer[Status]
	watch  watch

	recording recording

	// The rest belongs to the room's goroutine.

	members   []*member     // longest seated first
	endpoints game.Endpoint // the last one given out
	setup     *Setup
	match     uint32
	greeting  []byte // the Match message
	world     *game.World
	publisher *delta.Publisher
	truth     func() []wire.Entity

	mode      wire.Mode
	wantPause bool      // at the end of this cycle
	startsBy  time.Time // when the lobby stops waiting; zero while nobody is ready
	draining  bool
	changed   bool // since the last Room message
	wave      int  // in that message

	pace      pace
	turn      turn
	sent      time.Time // the last snapshot
	quietDue  time.Time // the next, unless ticks set the pace
	sampled   time.Time // the last sample for metrics
	writer    *pack.Writer
	datagrams [][]byte
}

// Start opens a room in its lobby.
func Start(shared *Shared, o Options) *Room {
	r := &Room{
		Options: o, shared: shared, log: shared.Log.With("room", o.Code),
		done: make(chan struct{}), inbox: make(chan func(), 16), writer: pack.NewWriter(),
	}
	r.ctx, r.end = context.WithCancelCause(context.Background())
	r.pace.phase = shared.rooms.Add(1) % proto.TicksPerCycle
	r.status.Store(&Status{Seats: shared.setup.Load().catalogue.Seats})
	go r.run()
	return r
}

// End closes the room, and tells everyone in it why.
func (r *Room) End(why *proto.Bye) { r.end(why) }

// Context ends when the room does.
func (r *Room) Context() context.Context { return r.ctx }

// Wait returns when the room's goroutine has, or once it has been given up as stuck.
func (r *Room) Wait() {
	for {
		select {
		case <-r.done:
			return
		case <-time.After(WatchEvery):
			if r.Watch() {
				return
			}
		}
	}
}

// why returns the reason that an ended room gives.
func (r *Room) why() *proto.Bye { return context.Cause(r.ctx).(*proto.Bye) } //nolint:errorlint // End takes nothing else

// Status is what others may know of a room.
type Status struct {
	Mode        wire.Mode
	Match       uint32
	Seats, Wave int
}

// Status returns the room's status as of its last change.
func (r *Room) Status() Status { return *r.status.Load() }

// post has the room's goroutine run f, unless the room ends first.
func (r *Room) post(f func()) {
	select {
	case r.inbox <- f:
	case <-r.ctx.Done():
	}
}

func (r *Room) run() {
	defer close(r.done)
	defer r.survive()
	r.watch.begin()
	r.newMatch()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for r.ctx.Err() == nil {
		r.watch.rest()
		var work func()
		select {
		case work = <-r.inbox:
		case <-timer.C:
		case <-r.ctx.Done():
			return
		}
		now := time.Now()
		r.watch.begin()
		if work != nil {
			work()
		}
		timer.Reset(time.Until(r.advance(now)))
	}
}

// advance does what is due, and returns when more will be.
func (r *Room) advance(now time.Time) time.Time {
	if r.paced() {
		r.catchUp(now)
	} else {
		if r.mode == wire.Playing {
			r.takeTurn(now)
		}
		if !now.Before(r.quietDue) {
			r.idle(now)
		}
	}
	switch {
	case r.paced():
		return r.shared.timeOf(r.pace.end)
	case r.mode == wire.Playing && !r.turn.due.IsZero() && r.turn.due.Before(r.quietDue):
		return r.turn.due
	}
	return r.quietDue
}

// paced says whether the 60 Hz clock is driving the room.
func (r *Room) paced() bool { return r.mode == wire.Playing && !r.Lockstep }

// touch notes a change that clients should hear of soon. However many come,
// they cost at most one message a cycle.
func (r *Room) touch() {
	r.changed = true
	if soon := r.sent.Add(proto.Step); soon.Before(r.quietDue) {
		r.quietDue = soon
	}
}
