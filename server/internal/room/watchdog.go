package room

import (
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	// WatchEvery is how often Watch should be called.
	WatchEvery = time.Second
	// stuckAfter is how many calls of Watch may find a room at the same piece of
	// work. They are counted, not timed, so that a suspended process blames nobody.
	stuckAfter = 5
	// fairTurns is how many turns on a processor a room is given between two of
	// those calls. On an overloaded server, one that was preempted can wait seconds for each.
	fairTurns    = 16
	slowSystem   = time.Second / proto.TickRate
	slowLogEvery = 10 * time.Second
)

// A watchdog times a room's systems, and lets others see where a stuck room is.
type watchdog struct {
	shared *Shared
	log    *slog.Logger

	match   atomic.Pointer[match]
	tick    atomic.Uint32 // being run
	seen    atomic.Int32  // 0 at rest; else 1 more than the times Watch has found this piece of work
	starved atomic.Bool   // it has yet to have its fair turns

	usage usage

	systems []systemTime // in tick order
	at      int          // the next of them in this tick
	total   time.Duration
	now     func() time.Duration
	took    func(string, time.Duration)
}

type systemTime struct {
	name  string
	spent time.Duration // since the last flush
}

func (w *watchdog) begin() { w.seen.Store(1) }
func (w *watchdog) rest()  { w.seen.Store(0) }

func (w *watchdog) init(shared *Shared, log *slog.Logger) {
	w.shared, w.log = shared, log
	w.now, w.took = func() time.Duration { return time.Since(shared.Epoch) }, w.add
}

func (w *watchdog) follow(m *match) { w.match.Store(m) }

func (w *watchdog) beginTick(tick uint32) {
	w.at, w.total = 0, 0
	w.begin()
	w.tick.Store(tick)
	w.usage.beginTick(w.now())
}

func (w *watchdog) endTick() {
	w.usage.add(Usage{Spent: w.total, Ticks: 1})
	w.shared.Metrics.ObserveTick(w.total)
}

func (w *watchdog) add(system string, d time.Duration) {
	if w.at == len(w.systems) || w.systems[w.at].name != system {
		w.systems = append(w.systems[:w.at], systemTime{name: system})
		w.shared.Metrics.ObserveSystem(system, 0, 0) // so that it starts at 0
	}
	w.systems[w.at].spent += d
	w.at++
	w.total += d
	if d <= slowSystem {
		return
	}
	s := w.shared
	w.usage.slowSystem.Store(system)
	s.Metrics.ObserveSystem(system, 0, 1)
	now, last := w.now(), s.slowLogged.Load()
	due := last == 0 || now-time.Duration(last) > slowLogEvery
	if due && s.slowLogged.CompareAndSwap(last, int64(now)) {
		w.log.Warn("a system ran for longer than a tick", "system", system, "tick", w.tick.Load(), "took", d)
	}
}

func (w *watchdog) flush() {
	for i := range w.systems {
		if s := &w.systems[i]; s.spent > 0 {
			w.shared.Metrics.ObserveSystem(s.name, s.spent, 0)
			s.spent = 0
		}
	}
}

// saveCrash returns the system that is running, and saves the replay that leads up to it.
func (w *watchdog) saveCrash() (system string) {
	if m := w.match.Load(); m != nil {
		system = m.world.Running()
		m.recording.crash(system)
	}
	return system
}

// Watch ends the room if it is stuck, and says whether it is. Go cannot stop
// the goroutine, so the rest of the server just goes on without it.
func (r *Room) Watch() (stuck bool) {
	w := &r.watchdog
	n := w.seen.Load()
	if n == 0 || n <= stuckAfter && w.starved.Load() || !w.seen.CompareAndSwap(n, n+1) {
		return false
	}
	if 1 < n && n < stuckAfter {
		w.starved.Store(true)
		go w.giveTurns()
	}
	if n == stuckAfter {
		system := w.saveCrash()
		r.log.Error("a system does not return; closing its room", "system", system, "tick", w.tick.Load())
		r.reportCrash()
		r.End(crashBye(system, "hung"))
	}
	return n >= stuckAfter
}

// giveTurns goes to the back of the queue that preempted goroutines wait in, again and again.
func (w *watchdog) giveTurns() {
	for range fairTurns {
		runtime.Gosched()
	}
	w.starved.Store(false)
}

// recoverPanic turns a panic into the end of this room alone.
func (r *Room) recoverPanic() {
	cause := recover()
	if cause == nil && r.ctx.Err() != nil {
		r.match.recording.end()
		return
	}
	// If the world cannot be read, the result has the last checkpoint's scores.
	_ = catch(func() error { r.updateUnfinished(time.Now()); return nil })
	system := r.watchdog.saveCrash() // with no cause, it called runtime.Goexit
	r.log.Error("a system panicked; closing its room", "system", system, "tick", r.watchdog.tick.Load(),
		"panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
	if m := r.watchdog.match.Load(); m != nil && r.shared.Panicked != nil {
		r.shared.Panicked(crash.Describe(m.world.Engine(), cause).Error())
	}
	r.reportCrash()
	r.End(crashBye(system, "failed"))
}

func crashBye(system, how string) *proto.Bye {
	if system != "" {
		how += " in system " + system
	}
	return proto.Byef(wire.ReasonCrash, "the room had to close: its game %s", how)
}
