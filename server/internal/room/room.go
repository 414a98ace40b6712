// Package room runs one world, and the seats around it, on a goroutine of its
// own. Others reach a room only by posting work to it, and it never waits for
// a connection.
//
// A Room joins parts that each keep their own state: seats (who is there),
// modes (lobby, playing, paused, game over), a match (the world, its publication
// and its recording), a clock or a turn (when to run a cycle), a broadcaster
// (what to send) and a watchdog (where the time goes). cycle.go is the loop that
// drives them. join.go, request.go and leave.go are what clients do to them.
// storage.go keeps a room in a store, load.go and restart.go take it up again,
// result.go says how each match ended, and devtools.go is what a developer can do to one.
package room

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/result"
)

// Options describe one room.
type Options struct {
	Code     string
	Lockstep bool
	// Public says that quick play made it, and may fill it.
	Public bool
	// Seed is the first match's. Each later match adds one.
	Seed uint64
	// Left is called when a player or a spectator has given up their place.
	Left func(Seat)
	// Storage, unless nil, keeps the room for a later process.
	Storage Storage
	// Unstored, if set, returns how long the oldest change has waited for a Storage
	// from which other processes can take the room.
	Unstored func() time.Duration
	// Report, if set, is given the result of each match, after the Storage has been given its
	// ending. It must not wait. It calls filed once the result no longer depends on the room.
	Report func(r *result.Result, filed func())
}

// A Room is one match after another, for the same seats.
type Room struct {
	Options
	shared   *Shared
	log      *slog.Logger
	ctx      context.Context
	end      context.CancelCauseFunc
	done     chan struct{}
	inbox    chan func()
	status   atomic.Pointer[Status]
	watchdog watchdog
	packed   bool // it came with seats that are ByName

	// The rest belongs to the room's goroutine.

	seed  uint64 // a match's is this, plus its number less one
	seats seats
	modes modes
	chat  chatLog
	match *match
	clock clock
	turn  turn
	out   broadcaster
	tools devTools

	results results
	storing storing
	freezes int // of the process, that the room has dealt with
}

// Start opens a room in its lobby.
func Start(shared *Shared, o Options) *Room {
	r := newRoom(shared, o)
	r.storing.epoch = 1
	go r.run(r.nextMatch)
	return r
}

func newRoom(shared *Shared, o Options) *Room {
	r := &Room{
		Options: o, seed: o.Seed, shared: shared, log: shared.Log.With("room", o.Code),
		done: make(chan struct{}), inbox: make(chan func(), 16),
		clock: clock{epoch: shared.Epoch, phase: shared.rooms.Add(1) % proto.TicksPerCycle},
		out:   broadcaster{metrics: shared.Metrics, lockstep: o.Lockstep},
	}
	r.ctx, r.end = context.WithCancelCause(context.Background())
	r.freezes = shared.Pulse.Freezes(time.Now())
	r.watchdog.init(shared, r.log)
	r.status.Store(&Status{Seats: shared.Seats()})
	return r
}

var drainNotice = &proto.Notice{Code: proto.NoticeDraining, Text: "The server is stopping: no new match will start here, and a paused one will end."}

// Drain tells everyone that the server is stopping, and closes the room as
// soon as no match is running and the results have been seen. They are
// shown the deadline, unless it is zero.
func (r *Room) Drain(deadline time.Time) {
	r.post(func() {
		r.modes.Draining, r.modes.StopsBy = true, deadline
		r.seats.sendAll(drainNotice)
		r.out.markDirty()
	})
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

// post has the room's goroutine run f, unless the room ends first.
func (r *Room) post(f func()) {
	select {
	case r.inbox <- f:
	case <-r.ctx.Done():
	}
}

func (r *Room) run(begin func()) {
	defer close(r.done)
	defer r.recoverPanic()
	r.watchdog.begin()
	begin()
	advance := r.advance
	if r.shared.Develop {
		advance = r.develop
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for r.ctx.Err() == nil {
		r.watchdog.rest()
		var work func()
		select {
		case work = <-r.inbox:
		case <-timer.C:
		case <-r.ctx.Done():
			continue
		}
		now := time.Now()
		r.watchdog.begin()
		r.standByIfCutOff(now)
		if work != nil {
			work()
		}
		if r.ctx.Err() != nil { // a room that has moved must not run another tick here
			break
		}
		next := advance(now)
		r.store(now)
		timer.Reset(time.Until(next))
	}
	r.close()
}

// close tells everyone how an unfinished match stood, and why the room ends.
func (r *Room) close() {
	if r.modes.running() {
		r.keep(r.endMatch(time.Now()))()
		r.seats.sendAll(r.match.results(r.seats.name))
	}
	for _, m := range r.seats.members {
		if m.session != nil {
			m.session.Finish(r.why())
		}
	}
}
