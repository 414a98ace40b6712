package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	maxRedirects  = 4
	joinTimeout   = 20 * time.Second // for each node
	resumeAttempt = 3 * time.Second  // QUIC's own retries back off too far after this
	resumePause   = 250 * time.Millisecond
)

// A route is a node and how to verify it.
type route struct{ address, pin string }

// A joiner makes a client's connections, one at a time, and without its lock.
type joiner struct {
	options *Options
	route   route // to the node that has the room
	// staying says whether the client still wants its seat.
	staying func() bool
}

// errUnanswered marks an attempt that ended after its hello had gone out.
var errUnanswered = errors.New("no answer to hello")

// join says hello, following redirects, and leaves the route at the node that answered.
func (j *joiner) join(ctx context.Context, hello proto.Hello, pool *transport.Pool) (*transport.Conn, *proto.Welcome, error) {
	to := j.route
	var sender, unreachable route // of the last redirect; and where one led in vain
	var failure error
	for range 1 + maxRedirects {
		conn, answer, err := j.greet(ctx, to, &hello, pool)
		if err != nil {
			failure = fmt.Errorf("joining %s: %w", proto.Printable(to.address), err)
			if sender == (route{}) || ctx.Err() != nil {
				return nil, nil, failure
			}
			// Told of the redirect, its sender seats the player itself if it can.
			to, sender, unreachable = sender, route{}, to
			continue
		}
		if welcome, ok := answer.(*proto.Welcome); ok {
			j.route = to
			return conn, welcome, nil
		}
		conn.Close("")
		switch m := answer.(type) {
		case *proto.Bye:
			return nil, nil, refusal(m)
		case *proto.Redirect:
			to, sender, hello.Redirected = route{m.Address, m.Pin}, to, true
		}
		if failure != nil && to == unreachable {
			return nil, nil, failure
		}
	}
	return nil, nil, fmt.Errorf("still not admitted after %d redirects", maxRedirects)
}

func refusal(m *proto.Bye) error { return &RefusedError{m.Code, proto.Printable(m.Text)} }

// greet returns one node's answer to hello: a Welcome, a Bye or a Redirect.
func (j *joiner) greet(ctx context.Context, to route, hello *proto.Hello, pool *transport.Pool) (*transport.Conn, proto.Message, error) {
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	dialer := transport.Dialer{Pin: to.pin, RootCAs: j.options.RootCAs, ListenPacket: j.options.ListenPacket, Pool: pool}
	var err error
	if dialer.Pin == "" && dialer.RootCAs == nil && isLoopback(to.address) {
		to, err = askInfo(ctx, to.address)
		if err != nil {
			return nil, nil, fmt.Errorf("cannot ask the server for its pin; is it running? (%w)", err)
		}
		dialer.Pin = to.pin
	}
	conn, err := dialer.Dial(ctx, to.address)
	if err != nil {
		return nil, nil, err
	}
	// The server may have acted on the hello. A new seat is then given back,
	// but a resumed one is kept for the next attempt, unless the client is going.
	giveUp := func() {
		if hello.ResumeToken != "" && j.staying() {
			conn.Close("")
		} else {
			conn.Leave()
		}
	}
	keep := context.AfterFunc(ctx, giveUp)
	conn.Send(proto.Marshal(hello))
	answer, err := readAnswer(conn)
	if !keep() {
		err = fmt.Errorf("%w: %w", errUnanswered, ctx.Err())
	}
	if err != nil {
		giveUp()
		return nil, nil, err
	}
	return conn, answer, nil
}

func readAnswer(conn *transport.Conn) (proto.Message, error) {
	for decoder := proto.NewDecoder(); ; {
		data, err := conn.ReadMessage(proto.MaxServerMessage)
		if err != nil {
			return nil, err
		}
		m, err := decoder.Decode(data)
		switch m.(type) {
		case *proto.Welcome, *proto.Bye, *proto.Redirect:
			return m, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

// rejoin tries to join until it is refused for good, or the deadline has passed.
func (j *joiner) rejoin(alive context.Context, hello proto.Hello, deadline time.Time) (*transport.Conn, *proto.Welcome, error) {
	for patience := resumeAttempt; ; {
		ctx, cancel := context.WithTimeout(alive, patience)
		conn, welcome, err := j.join(ctx, hello, nil)
		cancel()
		if errors.Is(err, errUnanswered) {
			patience *= 2 // the server is there, but it or the link is slow
		}
		refused, ok := errors.AsType[*RefusedError](err)
		if err == nil || ok && refused.Reason != wire.ReasonTryAgain {
			return conn, welcome, err
		}
		if time.Now().After(deadline) {
			return nil, nil, fmt.Errorf("%w, and could not be reached again: %w", ErrServerDead, err)
		}
		select {
		case <-time.After(resumePause):
		case <-alive.Done():
			return nil, nil, err
		}
	}
}
