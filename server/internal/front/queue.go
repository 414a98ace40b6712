package front

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"runtime"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/server/internal/metrics"
)

const (
	// handshakesPerCore, in a second, take about a quarter of it.
	handshakesPerCore = 250
	handshakeBurst    = 8
	// maxWait leaves a client time before it gives up, which is after 5 s.
	maxWait = 3 * time.Second
	// longWait is the queue beyond which forged packets must not add to it.
	longWait = time.Second
	// returnWithin is how long after losing a seat's connection its address goes first.
	returnWithin = 30 * time.Second
)

// A queue spaces out handshakes, so that a crowd at the door leaves the cores
// to those who are playing.
type queue struct {
	turns *rate.Limiter
	ahead *rate.Limiter // how many of the turns may be taken out of order
}

func newQueue() queue {
	cores := runtime.GOMAXPROCS(0)
	return queue{
		turns: rate.NewLimiter(rate.Limit(cores*handshakesPerCore), cores*handshakeBurst),
		ahead: rate.NewLimiter(rate.Limit(cores*handshakesPerCore/2), cores*handshakeBurst),
	}
}

// wait returns how long the queue is.
func (q queue) wait() time.Duration {
	return time.Duration(-q.turns.Tokens() / float64(q.turns.Limit()) * float64(time.Second))
}

// take returns the time of a turn, or false if that is too far off.
func (q queue) take(first bool) (time.Time, bool) {
	now := time.Now()
	switch {
	case first && q.ahead.Allow():
		q.turns.Reserve()
		return now, true
	case q.wait() > maxWait:
		return now, false
	}
	return now.Add(q.turns.Reserve().Delay()), true
}

type turnKey struct{}

// Queue gives a new handshake its turn, in a context for Wait. One from the
// address of a seated player goes first, since it may be to resume.
func (g *Gate) Queue(ctx context.Context, from net.Addr) (context.Context, error) {
	ip, _ := Source(from)
	g.mu.Lock()
	a := g.addresses[ip]
	returning := a != nil && a.holdsSeat(time.Now())
	g.mu.Unlock()
	turn, ok := g.queue.take(returning)
	if !ok {
		g.metrics.Refuse(metrics.RefuseQueue)
		return ctx, errors.New("too many are joining at once; try again shortly")
	}
	return context.WithValue(ctx, turnKey{}, turn), nil
}

// Wait returns at a handshake's turn. One that has none yet joins the queue.
func (g *Gate) Wait(hello *tls.ClientHelloInfo) (err error) {
	ctx := hello.Context()
	if ctx.Value(turnKey{}) == nil {
		if ctx, err = g.Queue(ctx, hello.Conn.RemoteAddr()); err != nil {
			return err
		}
	}
	select {
	case <-time.After(time.Until(ctx.Value(turnKey{}).(time.Time))):
		g.metrics.Handshakes.Inc()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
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
