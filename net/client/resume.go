package client

import (
	"context"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
)

// attach starts on a connection that has been welcomed.
func (c *Client) attach(conn *transport.Conn, welcome *proto.Welcome) {
	if welcome.ChatMark != c.welcome.ChatMark { // a spectator has come to another room of that code
		c.lastLine = 0
	}
	c.conn, c.welcome, c.resyncing = conn, *welcome, false
	c.input.restart(welcome.Seq)
	c.resumeRequests()
	c.heard()
	c.running.Go(func() { c.readStream(conn) })
	c.running.Go(func() { c.readDatagrams(conn) })
	c.wake()
}

// detach closes the connection, leaving the seat held.
func (c *Client) detach() {
	if conn := c.conn; conn != nil {
		c.conn = nil
		c.running.Go(func() { conn.Close("") })
	}
}

// lose gives up on the connection, and starts to resume on another.
func (c *Client) lose(cause error) {
	if c.conn == nil {
		return
	}
	c.stats.Disconnects++
	c.log.Warn("connection lost; resuming", "room", c.welcome.Room, "cause", cause)
	c.reconnect(false)
}

// follow goes after a room that has moved to another node.
func (c *Client) follow(to *proto.Redirect) {
	c.log.Info("the room has moved", "room", c.welcome.Room, "to", proto.Printable(to.Address))
	c.joiner.route = route{to.Address, to.Pin}
	c.reconnect(true)
}

func (c *Client) reconnect(redirected bool) {
	c.detach()
	hello := c.options.hello()
	hello.Room, hello.ResumeToken, hello.Redirected = c.welcome.Room, c.welcome.ResumeToken, redirected
	hello.ChatMark = c.welcome.ChatMark
	nodes := c.nodes
	c.running.Go(func() { c.resume(hello, nodes) })
}

func (c *Client) resume(hello proto.Hello, nodes []proto.Redirect) {
	conn, welcome, err := c.joiner.rejoin(c.ctx, hello, nodes)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case err != nil:
		c.end(err)
	case c.ctx.Err() != nil:
		c.running.Go(conn.Leave)
	default:
		if welcome.Player == 0 {
			c.world = nil // a spectator joins anew, perhaps in another room of that code
			c.match = 0
		}
		c.attach(conn, welcome)
	}
}

// WaitResume is for an agent that wants to outlast ErrServerDead. It returns
// nil once the client has its seat and a server again, and an error once it
// has given up.
func (c *Client) WaitResume(ctx context.Context) error {
	if err := c.waitUntil(ctx, func() bool { return c.conn != nil || c.ctx.Err() != nil }); err != nil {
		return err
	}
	return context.Cause(c.ctx)
}
