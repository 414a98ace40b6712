package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	resumeAttempt = 3 * time.Second // QUIC's own retries back off too far after this
	// The pause between two attempts, and the time that one node has before the
	// next is dialled too. Both grow as the break goes on.
	firstPause, lastPause         = 250 * time.Millisecond, 2 * time.Second
	firstHeadStart, lastHeadStart = 500 * time.Millisecond, 2 * time.Second
)

// rejoin asks for a seat at each node that it knows, until it is refused for good
// or proto.ResumeFor has passed.
func (j *joiner) rejoin(alive context.Context, hello proto.Hello, nodes []proto.Redirect) (*transport.Conn, *proto.Welcome, error) {
	routes, began := j.routes(nodes), time.Now()
	for patience := resumeAttempt; ; routes = append(routes[1:], routes[0]) {
		ctx, cancel := context.WithTimeout(alive, patience)
		conn, welcome, err := j.join(ctx, hello, routes, min(firstHeadStart+time.Since(began)/10, lastHeadStart))
		cancel()
		if errors.Is(err, errUnanswered) {
			patience = min(2*patience, joinTimeout) // the server is there, but it or the link is slow
		}
		refused, ok := errors.AsType[*RefusedError](err)
		if err == nil || ok && refused.Reason != wire.ReasonTryAgain && refused.Reason != wire.ReasonTooMany {
			return conn, welcome, err
		}
		if time.Since(began) >= proto.ResumeFor {
			return nil, nil, fmt.Errorf("%w, and could not be reached again: %w", ErrServerDead, err)
		}
		pause := min(max(time.Since(began)/20, firstPause), lastPause)
		select {
		case <-time.After(pause - rand.N(pause/4)): //nolint:gosec // so that a server's clients do not all return at once
		case <-alive.Done():
			return nil, nil, err
		}
	}
}

// routes lists the room's node, the address that was dialled first, and the nodes that the server named.
func (j *joiner) routes(nodes []proto.Redirect) []route {
	routes := []route{j.route}
	for _, n := range append([]proto.Redirect{{Address: j.first.address, Pin: j.first.pin}}, nodes...) {
		if r := (route{n.Address, n.Pin}); !slices.Contains(routes, r) {
			routes = append(routes, r)
		}
	}
	return routes
}

// dialAny returns the first connection to be made. Each route is dialled when the
// one before it has failed or had its head start. The error is the first route's.
func (j *joiner) dialAny(ctx context.Context, routes []route, headStart time.Duration) (*transport.Conn, route, error) {
	if len(routes) == 1 {
		conn, err := j.dial(ctx, routes[0])
		return conn, routes[0], err
	}
	type result struct {
		conn *transport.Conn
		to   route
		err  error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results, next := make(chan result), time.NewTimer(0)
	defer next.Stop()
	best := result{to: routes[0]}
	for started, ended := 0, 0; ended < started || started < len(routes) && best.conn == nil; {
		select {
		case <-next.C:
			if started < len(routes) && best.conn == nil {
				go func(to route) {
					conn, err := j.dial(ctx, to)
					results <- result{conn, to, err}
				}(routes[started])
				started++
				next.Reset(headStart)
			}
		case r := <-results:
			ended++
			switch {
			case r.err == nil && best.conn == nil:
				best = r
				cancel()
			case r.err == nil:
				r.conn.Close("")
			case best.conn == nil && r.to == routes[0]:
				best.err = r.err
			}
			next.Reset(0)
		}
	}
	return best.conn, best.to, best.err
}
