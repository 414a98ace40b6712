// Package outbox delivers results at least once. A result is written to the store
// for each receiver that wants it, and deleted when that one has taken it. What a
// process leaves there, a later one or another node adopts.
//
// A store that fails holds nothing up: results are delivered from memory, and
// are written as soon as it works again.
package outbox

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/store"
	"github.com/sortie-engine/sortie/server/result"
)

const (
	// maxWaiting is how many results one process holds for one receiver. Newer ones are dropped.
	maxWaiting = 50_000
	// closeWait is how long Close waits for results that have not been tried yet.
	closeWait = time.Second
)

// A Receiver is somewhere that results go. Each is tried by itself, one result at a time.
type Receiver struct {
	// Name is a word of its keys in the store, and its label in logs and metrics.
	Name string
	// Wants, unless nil, picks its results. It must not wait.
	Wants func(*result.Result) bool
	// Take returns nil once the result need not be given again.
	Take func(context.Context, result.Result) error
}

// Options describe an outbox.
type Options struct {
	Store store.Store
	// Game is a word of the keys. The results of other games are never touched.
	Game string
	// Self is this process's id, which is new at each start.
	Self      string
	Receivers []Receiver
	Log       *slog.Logger
	Metrics   *metrics.Results
}

// An Outbox holds results until they are delivered. Its methods are safe for any goroutine.
type Outbox struct {
	Options
	lanes   []*lane
	wake    chan struct{} // the writer
	untried sync.WaitGroup

	stopLanes, stopWriter context.CancelFunc
	delivering, writing   sync.WaitGroup

	mu      sync.Mutex
	parcels map[string]*parcel // by key
	dirty   []*parcel          // that the writer has yet to write or delete
	closed  bool
}

// A parcel is one result on its way to one receiver. The outbox's lock guards it.
type parcel struct {
	lane *lane
	key  string
	data []byte
	// filed is called once the store has the parcel, or need not. It is nil after that.
	filed func()

	revision uint64 // 0 unless the store is known to have it
	unsure   bool   // a write has failed, and may have taken effect
	queued   bool   // in its lane
	done     bool   // it has been delivered or given up
	// tried is called after its first delivery, or when there will be none. It is nil after that.
	tried    func()
	failures int
	due      time.Time
}

// Start returns an outbox that works until Close.
func Start(o Options) *Outbox {
	b := &Outbox{Options: o, wake: make(chan struct{}, 1), parcels: map[string]*parcel{}}
	var ctx context.Context
	ctx, b.stopLanes = context.WithCancel(context.Background())
	for _, r := range o.Receivers {
		l := newLane(b, r)
		b.lanes = append(b.lanes, l)
		b.delivering.Go(func() { l.run(ctx) })
	}
	writing, stop := context.WithCancel(context.Background())
	b.stopWriter = stop
	b.writing.Go(func() { b.write(writing) })
	return b
}

// Post sends a result to each receiver that wants it, and never waits. filed is
// called, on any goroutine, once the result would outlive the process. It must not wait either.
func (b *Outbox) Post(r *result.Result, filed func()) {
	var left atomic.Int32
	left.Store(1)
	one := func() {
		if left.Add(-1) == 0 {
			filed()
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return
	}
	for _, l := range b.lanes {
		if l.Wants != nil && !l.Wants(r) || b.parcels[l.prefix+r.ID] != nil {
			continue
		}
		if l.held >= maxWaiting {
			l.drop(r.ID, "too many are waiting")
			continue
		}
		data, _ := json.Marshal(r) // of plain data
		left.Add(1)
		b.untried.Add(1)
		p := &parcel{lane: l, key: l.prefix + r.ID, data: data, filed: one, tried: b.untried.Done}
		b.hold(p)
		b.markDirty(p)
	}
	one()
}

func (b *Outbox) hold(p *parcel) {
	b.parcels[p.key] = p
	p.lane.count(1)
}

func (b *Outbox) forget(p *parcel) {
	delete(b.parcels, p.key)
	p.lane.count(-1)
	callOnce(&p.filed)
	callOnce(&p.tried)
}

func (b *Outbox) markDirty(p *parcel) {
	b.dirty = append(b.dirty, p)
	raise(b.wake)
}

func callOnce(f *func()) {
	if *f != nil {
		(*f)()
		*f = nil
	}
}

func raise(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// Close gives the newest results a moment to be delivered, and tries once to
// write what is left. It leaves the store open.
func (b *Outbox) Close() {
	b.mu.Lock()
	b.closed = true
	b.mu.Unlock()
	timer := time.AfterFunc(closeWait, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, p := range b.parcels {
			callOnce(&p.tried)
		}
	})
	b.untried.Wait()
	timer.Stop()
	b.stopLanes()
	b.delivering.Wait()
	b.stopWriter()
	b.writing.Wait()
}
