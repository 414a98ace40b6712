package room

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

const (
	// WatchEvery is how often Watch should be called.
	WatchEvery = time.Second
	// stuckAfter is how many calls of Watch may find a room at the same piece of
	// work. They are counted, not timed, so that a suspended process blames nobody.
	stuckAfter   = 5
	slowSystem   = time.Second / proto.TickRate
	slowLogEvery = 10 * time.Second
)

// A watch times a room's systems, and lets others see where a stuck room is.
type watch struct {
	world atomic.Pointer[game.World]
	tick  atomic.Uint32 // being run
	seen  atomic.Int32  // 0 at rest; else 1 more than the times Watch has found this piece of work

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

func (w *watch) begin() { w.seen.Store(1) }
func (w *watch) rest()  { w.seen.Store(0) }

// step runs one tick of the world.
func (r *Room) step() {
	w := &r.watch
	if w.now == nil {
		w.now, w.took = func() time.Duration { return time.Since(r.shared.Epoch) }, r.took
	}
	w.at, w.total = 0, 0
	w.begin()
	w.tick.Store(r.world.Tick() + 1)
	r.recordedStep()
	r.shared.Metrics.TickSeconds.Observe(w.total.Seconds())
	r.publisher.AddEvents(r.world.Events())
}

func (r *Room) took(system string, d time.Duration) {
	w := &r.watch
	if w.at == len(w.systems) || w.systems[w.at].name != system {
		w.systems = append(w.systems[:w.at], systemTime{name: system})
		r.shared.Metrics.SlowSystems.WithLabelValues(system) // so that it starts at 0
	}
	w.systems[w.at].spent += d
	w.at++
	w.total += d
	if d <= slowSystem {
		return
	}
	s := r.shared
	s.Metrics.SlowSystems.WithLabelValues(system).Inc()
	if now, last := w.now(), s.slowLogged.Load(); (last == 0 || now-time.Duration(last) > slowLogEvery) && s.slowLogged.CompareAndSwap(last, int64(now)) {
		r.log.Warn("a system ran for longer than a tick", "system", system, "tick", w.tick.Load(), "took", d)
	}
}

func (w *watch) flush(m *metrics.Metrics) {
	for i := range w.systems {
		if s := &w.systems[i]; s.spent > 0 {
			m.SystemSeconds.WithLabelValues(s.name).Add(s.spent.Seconds())
			s.spent = 0
		}
	}
}

func (w *watch) running() string {
	if world := w.world.Load(); world != nil {
		return world.Running()
	}
	return ""
}

// Watch ends the room if it is stuck, and says whether it is. Go cannot stop
// the goroutine, so the rest of the server just goes on without it.
func (r *Room) Watch() (stuck bool) {
	w := &r.watch
	n := w.seen.Load()
	if n == 0 || !w.seen.CompareAndSwap(n, n+1) {
		return false
	}
	if n == stuckAfter {
		system := w.running()
		r.log.Error("a system does not return; closing its room", "system", system, "tick", w.tick.Load())
		r.recordCrash(system)
		r.End(crash(system, "hung"))
	}
	return n >= stuckAfter
}

// survive turns a panic into the end of this room alone.
func (r *Room) survive() {
	cause := recover()
	if cause == nil && r.ctx.Err() != nil {
		r.endRecording()
		return
	}
	system := r.watch.running() // with no cause, it called runtime.Goexit
	r.log.Error("a system panicked; closing its room", "system", system, "tick", r.watch.tick.Load(),
		"panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
	r.recordCrash(system)
	r.End(crash(system, "failed"))
}

func crash(system, how string) *proto.Bye {
	if system != "" {
		how += " in system " + system
	}
	return proto.Byef(wire.ReasonCrash, "the room had to close: its game %s", how)
}
