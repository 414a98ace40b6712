package client

import (
	"context"
	"errors"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// closeWait lets a request to leave be repeated several times on a bad link.
const closeWait = 2 * time.Second

// Close leaves the room and stops the background work. It waits for the server
// to confirm, which takes a round trip, but for 2 s at most.
func (c *Client) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), closeWait)
	defer cancel()
	_ = c.Leave(ctx) // the seat then goes when its hold runs out
	return nil
}

// Leave is Close that waits for as long as ctx lasts. In a break it connects
// again, to free the seat as soon as the server can hear of it. The client is
// closed in any case; an error means that the seat may be held for a while yet.
func (c *Client) Leave(ctx context.Context) error {
	c.mu.Lock()
	if !c.leaving && c.conn != nil {
		c.conn.Send(proto.Marshal(&proto.Leave{}))
	}
	c.leaving = true
	c.mu.Unlock()

	err := c.waitUntil(ctx, func() bool { return c.conn == nil && (c.ctx.Err() != nil || c.welcome.Player == 0) })

	c.mu.Lock()
	conn := c.conn
	c.conn = nil
	c.end(ErrClosed)
	c.mu.Unlock()
	if conn != nil {
		conn.Leave()
	}
	c.running.Wait()
	return err
}

// staying says whether the client still wants its seat. It takes c.mu itself.
func (c *Client) staying() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ctx.Err() == nil && !c.leaving
}

// cause returns the error that ends the client. To one who is leaving, a seat
// that is gone is no failure.
func (c *Client) cause(err error) error {
	refused, ok := errors.AsType[*RefusedError](err)
	if ok && c.leaving && (refused.Reason == proto.ByeLeft || refused.Reason == wire.ReasonResume) {
		return ErrClosed
	}
	return err
}
