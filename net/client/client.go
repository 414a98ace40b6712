// Package client joins a Sortie server as a player, an agent or a spectator.
//
// All networking and timing happen in the background, so an agent spends its
// time only on reading state and preparing actions:
//
//   - The Prepare methods write an action buffer, which goes out once a cycle.
//   - View, Mode, Cycle, Room and Stats read the present.
//   - NextData and NextMsg yield what has happened, in order.
//
// None of them waits for the network; only Dial, Step, Close, Leave and the Wait methods do.
// A Client is safe for use by several goroutines. docs/agents.md explains the timing.
package client

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
)

var (
	// ErrClosed is returned after Close.
	ErrClosed = errors.New("the client is closed")
	// ErrServerDead is returned by waiting calls once the server has been
	// silent for more than 40 steps. The client goes on trying to resume for ten
	// minutes, also at other nodes of a cluster: see WaitResume.
	ErrServerDead = errors.New("the server is dead: silent for more than 40 steps")
)

// A RefusedError is a server's refusal to admit a client, or to keep it.
type RefusedError struct {
	Reason wire.Reason
	Text   string
}

func (e *RefusedError) Error() string { return e.Text + " (" + string(e.Reason) + ")" }

// A Client is one player's or spectator's connection to a room.
type Client struct {
	options Options
	log     *slog.Logger
	ctx     context.Context // ends with the client
	stop    context.CancelCauseFunc
	running sync.WaitGroup
	joiner  joiner

	mu      sync.Mutex
	changed chan struct{}   // closed when a waiting call should look again; nil if none waits
	conn    *transport.Conn // nil while resuming
	welcome proto.Welcome
	room    Room
	nodes   []proto.Redirect // where else to ask for the room

	standings wire.Standings
	lastLine  uint32 // of chat
	draining  bool   // the server has said so
	leaving   bool

	match     uint32
	catalogue *wire.Catalogue
	world     *delta.View
	latest    *View // nil if world has changed since it was made
	shown     *View // the last that was made
	resyncing bool

	clock   clock
	actions actions
	outbox  outbox
	input   input
	data    queue[Data]
	msgs    queue[Msg]
	events  []wire.Event // scratch
	writer  *pack.Writer
	stats   Stats
}

// Dial joins the server at HOST:PORT, following redirects, and returns once it
// has the first view. ctx bounds only the joining. A refusal is a *RefusedError.
func Dial(ctx context.Context, address string, o Options) (*Client, error) {
	return dial(ctx, address, o, nil)
}

// A Pool is for a program that runs hundreds of clients. Those that it dials
// share UDP sockets, up to 64 to a socket, which takes less CPU. They must
// agree on Options.ListenPacket. The zero value is ready, and a socket closes
// with its last client.
type Pool struct{ sockets transport.Pool }

// Dial is the package's Dial, on a shared socket. A client that resumes gets its own.
func (p *Pool) Dial(ctx context.Context, address string, o Options) (*Client, error) {
	return dial(ctx, address, o, &p.sockets)
}

func dial(ctx context.Context, address string, o Options, pool *transport.Pool) (*Client, error) {
	o, err := o.complete()
	if err != nil {
		return nil, err
	}
	c := &Client{options: o, log: o.Logger, writer: pack.NewWriter()}
	c.data.limit, c.msgs.limit = o.QueueLength, o.QueueLength
	c.joiner = joiner{options: &c.options, first: route{address, o.Pin}, pool: pool, staying: c.staying}
	conn, welcome, err := c.joiner.join(ctx, o.hello(), []route{c.joiner.first}, 0)
	c.joiner.pool = nil
	if errors.Is(err, transport.ErrRefusing) {
		return nil, &RefusedError{wire.ReasonServerFull, transport.ErrRefusing.Error()}
	}
	if err != nil {
		return nil, err
	}
	c.ctx, c.stop = context.WithCancelCause(context.Background())
	c.mu.Lock()
	c.clock.alarm = time.AfterFunc(welcome.Step, c.onAlarm)
	c.attach(conn, welcome)
	c.mu.Unlock()

	// A large state can take longer than 40 steps, but the server is heard meanwhile.
	if err := c.wait(ctx, func() bool { return c.started() && c.room.Speed != 0 }); err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

// end stops the client for good. Like every unexported method that touches
// its state, it needs c.mu held.
func (c *Client) end(cause error) {
	c.stop(c.cause(cause))
	c.clock.alarm.Stop()
	c.detach()
	c.wake()
}

// Err returns why the client has no server, or nil.
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err()
}

func (c *Client) err() error {
	if c.ctx.Err() != nil {
		return context.Cause(c.ctx)
	}
	if c.clock.dead() {
		return ErrServerDead
	}
	return nil
}

func (c *Client) started() bool { return c.world != nil && c.world.Started() }

func (c *Client) wake() {
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

// wait calls done, with c.mu held, until it is true or there is no server.
func (c *Client) wait(ctx context.Context, done func() bool) error {
	var failure error
	if err := c.waitUntil(ctx, func() bool {
		if done() {
			return true
		}
		failure = c.err()
		return failure != nil
	}); err != nil {
		return err
	}
	return failure
}

func (c *Client) waitUntil(ctx context.Context, done func() bool) error {
	for ctx.Err() == nil {
		c.mu.Lock()
		if done() {
			c.mu.Unlock()
			return nil
		}
		if c.changed == nil {
			c.changed = make(chan struct{})
		}
		changed := c.changed
		c.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
