package room

import (
	"sync"
	"sync/atomic"
	"time"
)

// Usage is what a room's game has cost since the room opened.
type Usage struct {
	// Spent is the wall-clock time of the ticks that have ended. Busy includes the one that is running.
	Spent, Busy time.Duration
	// Ticks have ended. Dropped ones were never run, and LateTicks includes those.
	Ticks, Dropped, LateTicks int64
}

// usage is written by the room's goroutine, and read by any.
type usage struct {
	slowSystem atomic.Value // the name of the last that took longer than a tick

	mu        sync.Mutex
	total     Usage
	ticking   bool
	tickBegan time.Duration // since Shared.Epoch
}

func (u *usage) beginTick(now time.Duration) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.ticking, u.tickBegan = true, now
}

// add counts what has happened, between ticks or at the end of one.
func (u *usage) add(more Usage) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.ticking = false
	u.total.Spent += more.Spent
	u.total.Ticks += more.Ticks
	u.total.Dropped += more.Dropped
	u.total.LateTicks += more.LateTicks + more.Dropped
}

// Usage returns what the room has cost. running is false once its goroutine has
// ended, which a stuck room's never does.
func (r *Room) Usage() (total Usage, running bool) {
	u := &r.watchdog.usage
	u.mu.Lock()
	defer u.mu.Unlock()
	total = u.total
	total.Busy = total.Spent
	if u.ticking {
		total.Busy += r.watchdog.now() - u.tickBegan
	}
	select {
	case <-r.done:
		return total, false
	default:
		return total, true
	}
}

// EndAsRunaway closes a room whose game takes far too long for a tick. A
// developer's is left open, for the next build to mend.
func (r *Room) EndAsRunaway(tick time.Duration) {
	if r.shared.Develop || r.ctx.Err() != nil {
		return
	}
	system, _ := r.watchdog.usage.slowSystem.Load().(string)
	r.log.Error("a game is far too slow to play; closing its room", "system", system, "tick", r.watchdog.tick.Load(), "each_tick", tick)
	r.End(crashBye(system, "ran far too slowly"))
}
