package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
)

const (
	maxRedirects = 4
	joinTimeout  = 20 * time.Second // for each node
)

// A route is a node and how to verify it.
type route struct{ address, pin string }

// A joiner makes a client's connections, one at a time, and without its lock.
type joiner struct {
	options *Options
	first   route           // as it was given to Dial
	route   route           // to the node that has the room
	pool    *transport.Pool // for the first connection only
	// staying says whether the client still wants its seat.
	staying func() bool
}

// errUnanswered marks an attempt that ended after its hello had gone out.
var errUnanswered = errors.New("no answer to hello")

// join says hello at the first of some routes to open, follows redirects, and
// leaves the route at the node that answered. headStart is 0 for a newcomer.
func (j *joiner) join(ctx context.Context, hello proto.Hello, routes []route, headStart time.Duration) (*transport.Conn, *proto.Welcome, error) {
	var sender, unreachable route // of the last redirect; and where one led in vain
	var failure error
	for range 1 + maxRedirects {
		conn, to, answer, err := j.greet(ctx, routes, headStart, &hello)
		if err != nil {
			failure = fmt.Errorf("joining %s: %w", proto.Printable(to.address), err)
			if sender == (route{}) || ctx.Err() != nil {
				return nil, nil, failure
			}
			// Told of the redirect, its sender seats the player itself if it can.
			routes, sender, unreachable = []route{sender}, route{}, to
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
			routes, sender, hello.Redirected = []route{{m.Address, m.Pin}}, to, true
		}
		if headStart > 0 { // the sender may have yet to learn that the room's node has died
			routes, sender = append(routes, to), route{}
		}
		if failure != nil && routes[0] == unreachable {
			return nil, nil, failure
		}
	}
	return nil, nil, fmt.Errorf("still not admitted after %d redirects", maxRedirects)
}

func refusal(m *proto.Bye) error { return &RefusedError{m.Code, proto.Printable(m.Text)} }

// dial connects to one node.
func (j *joiner) dial(ctx context.Context, to route) (*transport.Conn, error) {
	if to.pin == "" && j.options.RootCAs == nil && isLoopback(to.address) {
		var err error
		if to, err = askInfo(ctx, to.address); err != nil {
			return nil, fmt.Errorf("cannot ask the server for its pin; is it running? (%w)", err)
		}
	}
	dialer := transport.Dialer{Pin: to.pin, RootCAs: j.options.RootCAs, ListenPacket: j.options.ListenPacket, Pool: j.pool}
	return dialer.Dial(ctx, to.address)
}

// greet returns one node's answer to hello: a Welcome, a Bye or a Redirect.
func (j *joiner) greet(ctx context.Context, routes []route, headStart time.Duration, hello *proto.Hello) (*transport.Conn, route, proto.Message, error) {
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	conn, to, err := j.dialAny(ctx, routes, headStart)
	if err != nil {
		return nil, to, nil, err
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
		return nil, to, nil, err
	}
	return conn, to, answer, nil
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
