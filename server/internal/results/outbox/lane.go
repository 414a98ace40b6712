package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/server/result"
)

const (
	// takeTimeout is how long a receiver has for one result.
	takeTimeout = 15 * time.Second
	// A result is tried again after firstRetry, and after twice as long each time, up to lastRetry.
	firstRetry, lastRetry = time.Second, 5 * time.Minute
	// restAfterFailure keeps a backlog from flooding a receiver that is down.
	restAfterFailure = 200 * time.Millisecond
	// giveUpAfter counts from the end of the match.
	giveUpAfter = 3 * 24 * time.Hour
)

// A lane delivers to one receiver.
type lane struct {
	Receiver
	outbox *Outbox
	prefix string // of its keys
	wake   chan struct{}
	// busy has a token during a call of Take, so that one which hangs is not joined by others.
	busy                chan struct{}
	warnings, droppings rate.Sometimes

	// passed has the keys that Adopt need not look at again.
	passed map[string]bool

	// The rest is guarded by the outbox's lock.

	queue []*parcel // in the order in which they are due
	held  int
}

func newLane(b *Outbox, r Receiver) *lane {
	l := &lane{Receiver: r, outbox: b, prefix: "result." + b.Game + "." + r.Name + ".", wake: make(chan struct{}, 1), busy: make(chan struct{}, 1)}
	l.warnings.Interval, l.droppings.Interval = time.Minute, time.Minute
	b.Metrics.Show(r.Name)
	return l
}

func (l *lane) count(n int) {
	l.held += n
	l.outbox.Metrics.Waiting.WithLabelValues(l.Name).Set(float64(l.held))
}

func (l *lane) drop(id, why string) {
	l.outbox.Metrics.Dropped.WithLabelValues(l.Name).Inc()
	l.droppings.Do(func() { l.outbox.Log.Error("a result is dropped, because "+why, "receiver", l.Name, "match", id) })
}

// enqueue has a parcel delivered after a delay. The caller has the lock.
func (l *lane) enqueue(p *parcel, delay time.Duration) {
	p.queued, p.due = true, time.Now().Add(delay)
	at := sort.Search(len(l.queue), func(i int) bool { return l.queue[i].due.After(p.due) })
	l.queue = slices.Insert(l.queue, at, p)
	raise(l.wake)
}

// next returns a parcel that is due, or else a channel for when one is.
func (l *lane) next() (*parcel, <-chan time.Time) {
	l.outbox.mu.Lock()
	defer l.outbox.mu.Unlock()
	if len(l.queue) == 0 {
		return nil, nil
	}
	p := l.queue[0]
	if wait := time.Until(p.due); wait > 0 {
		return nil, time.After(wait)
	}
	l.queue[0], l.queue = nil, l.queue[1:]
	return p, nil
}

func (l *lane) run(ctx context.Context) {
	for ctx.Err() == nil {
		p, later := l.next()
		wake := l.wake
		if p != nil {
			if l.deliver(ctx, p) {
				continue
			}
			wake, later = nil, time.After(restAfterFailure)
		}
		select {
		case <-wake:
		case <-later:
		case <-ctx.Done():
		}
	}
}

// deliver tries a parcel once, and says whether the receiver took it.
func (l *lane) deliver(ctx context.Context, p *parcel) bool {
	b := l.outbox
	var r result.Result
	err := json.Unmarshal(p.data, &r) // anew, so that no receiver can change it
	if err == nil {
		err = l.take(ctx, r)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	callOnce(&p.tried)
	switch {
	case err == nil:
		b.Metrics.Delivered.WithLabelValues(l.Name).Inc()
	case ctx.Err() != nil: // it is left to the next process
		return false
	case time.Since(r.Ended) > giveUpAfter:
		l.drop(r.ID, "it could not be delivered in three days")
	default:
		b.Metrics.Failures.WithLabelValues(l.Name).Inc()
		l.warnings.Do(func() {
			b.Log.Warn("a result cannot be delivered, and will be tried again", "receiver", l.Name, "match", r.ID, "waiting", l.held, "error", err)
		})
		delay := min(firstRetry<<min(p.failures, 16), lastRetry)
		p.failures++
		l.enqueue(p, delay-rand.N(delay/4))
		return false
	}
	p.done = true
	if p.revision != 0 { // or else it is with the writer
		b.markDirty(p)
	}
	return err == nil
}

var errSlow = fmt.Errorf("it does not answer within %v", takeTimeout)

// take calls the receiver, which may be a program's hook that panics or hangs.
func (l *lane) take(ctx context.Context, r result.Result) error {
	ctx, cancel := context.WithTimeout(ctx, takeTimeout)
	defer cancel()
	select {
	case l.busy <- struct{}{}:
	case <-ctx.Done():
		return errSlow
	}
	done := make(chan error, 1)
	go func() {
		err := errors.New("it called runtime.Goexit")
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("it panics: %v", cause)
			}
			<-l.busy
			done <- err
		}()
		err = l.Take(ctx, r)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return errSlow
	}
}
