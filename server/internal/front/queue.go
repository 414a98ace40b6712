package front

import (
	"context"
	"fmt"
	"net"
	"runtime"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

const (
	// Handshakes come as fast as the players leave time for, within these bounds for a second.
	mostPerCore, leastPerCore = 250, 100
	handshakeBurst            = 8
	// maxWait leaves a client time before it gives up, which is after 5 s. Pauses can
	// make a wait longer, so for a while after one the queue is kept to shortWait.
	maxWait, shortWait = 3 * time.Second, 2 * time.Second
	// QUIC's cheapest refusal is dropped when several go out together, and then a client
	// learns nothing. So refusalsPerCore in a second get a sure one, which still takes no key exchange.
	refusalsPerCore = 500
	// longWait is the queue beyond which forged packets must not add to it.
	longWait = time.Second
	// returnWithin is how long after losing a seat's connection its address goes first.
	returnWithin = 30 * time.Second
)

// A queue spaces out handshakes, so that a crowd at the door leaves the cores
// to those who are playing. Its turns go by a clock that stands still in a pause.
type queue struct {
	cores    int
	ahead    *rate.Limiter // how many of the turns may be taken out of order
	refusals *rate.Limiter

	mu      sync.Mutex
	gap     time.Duration // between turns
	next    time.Time     // the first free turn
	behind  time.Duration // the queue's clock, once the last pause has ended
	resumes time.Time     // when that is
}

func newQueue() *queue {
	cores := runtime.GOMAXPROCS(0)
	return &queue{
		cores: cores, gap: time.Second / time.Duration(cores*mostPerCore),
		ahead:    rate.NewLimiter(rate.Limit(cores*mostPerCore/2), cores*handshakeBurst),
		refusals: rate.NewLimiter(rate.Limit(cores*refusalsPerCore), cores*refusalsPerCore),
	}
}

// A turn is a place in the queue.
type turn struct {
	at     time.Time // by the queue's clock
	latest time.Time // by the real one, whatever the pauses
}

// free returns the first free turn. The caller has the lock.
func (q *queue) free(now time.Time) time.Time {
	earliest := now.Add(-time.Duration(q.cores*handshakeBurst-1) * q.gap)
	if now.Before(q.resumes) {
		earliest = q.resumes
	}
	if earliest = earliest.Add(-q.behind); q.next.Before(earliest) {
		return earliest
	}
	return q.next
}

// wait returns how long the queue is.
func (q *queue) wait() time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	return q.free(now).Add(q.behind).Sub(now)
}

// take returns a turn, or false if that is too far off.
func (q *queue) take(first bool) (turn, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	at, longest := q.free(now), maxWait
	if now.Sub(q.resumes) < shortWait {
		longest = shortWait
	}
	wait := at.Add(q.behind).Sub(now)
	t := turn{at, now.Add(maxWait + wait/3)} // so that those whom pauses have held too long do not all come at once
	switch {
	case first && q.ahead.Allow():
		t.latest = now
	case wait > longest:
		return t, false
	}
	q.next = t.at.Add(q.gap)
	return t, true
}

// until returns how long a turn is off, as things stand.
func (q *queue) until(t turn) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	return min(time.Until(t.at.Add(q.behind)), time.Until(t.latest))
}

// Pause holds up all handshakes but those that go first, so that the load can be measured without them.
func (g *Gate) Pause(d time.Duration) {
	q := g.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	q.behind, q.resumes = q.behind+d, time.Now().Add(d)
}

// Pace sets how many handshakes a second each core is given.
func (g *Gate) Pace(perCore float64) {
	q := g.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	perCore = min(max(perCore, leastPerCore), mostPerCore)
	q.gap = time.Duration(float64(time.Second) / perCore / float64(q.cores))
}

// Under turnKey a context has a turn, or errQueueFull.
type turnKey struct{}

var errQueueFull = fmt.Errorf("too many are joining at once; try again shortly%.0w", transport.AlertRefusing)

// Queue gives a new handshake its turn, in a context for Wait. One from the
// address of a seated player goes first, since it may be to resume.
func (g *Gate) Queue(ctx context.Context, from net.Addr) (context.Context, error) {
	ip, _ := Source(from)
	g.mu.Lock()
	a := g.addresses[ip]
	returning := a != nil && a.holdsSeat(time.Now())
	g.mu.Unlock()
	t, ok := g.queue.take(returning)
	if ok {
		return context.WithValue(ctx, turnKey{}, t), nil
	}
	g.metrics.Refuse(metrics.RefuseQueue)
	if g.queue.refusals.Allow() {
		return context.WithValue(ctx, turnKey{}, errQueueFull), nil
	}
	return ctx, errQueueFull
}

// Wait returns at a handshake's turn. One that has none yet joins the queue.
func (g *Gate) Wait(ctx context.Context, from net.Addr) (err error) {
	if ctx.Value(turnKey{}) == nil {
		if ctx, err = g.Queue(ctx, from); err != nil {
			return err
		}
	}
	t, ok := ctx.Value(turnKey{}).(turn)
	if !ok {
		return errQueueFull
	}
	for g.queue.until(t) > 0 {
		select {
		case <-time.After(g.queue.until(t)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	g.metrics.Handshakes.Inc()
	return nil
}

// Seated notes that a connection from an address has a seat, until ended is called.
func (g *Gate) Seated(from net.Addr) (ended func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	a := g.address(from)
	a.seats++
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		a.seats--
		a.unseated = time.Now()
	}
}

func (a *address) holdsSeat(now time.Time) bool {
	return a.seats > 0 || now.Sub(a.unseated) < returnWithin
}
