package client

import (
	"context"
	"errors"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
)

// Step is one turn in a lockstep room. It sends the action buffer and "done",
// reliably, and returns the next cycle's view once every player has done so.
// In the lobby and after game over it means ready, and returns the first view
// of the new match. It also returns when the mode changes.
func (c *Client) Step(ctx context.Context) (*View, error) {
	c.mu.Lock()
	from, allowed := c.stamp(), c.welcome.Lockstep && c.welcome.Player != 0
	c.mu.Unlock()
	if !allowed {
		return nil, errors.New("only a player in a lockstep room can Step: join with Options.Lockstep")
	}
	var view *View
	var sentOn *transport.Conn
	err := c.wait(ctx, func() bool {
		if c.started() && c.stamp() != from {
			view = c.view()
			return true
		}
		if c.conn != nil && c.conn != sentOn { // again after resuming
			sentOn = c.conn
			c.sendActions(false)
			c.writer.Reset()
			done := proto.Done{Match: from.Match, Tick: from.Tick, Held: c.actions.held, Taps: c.actions.taps}
			done.Encode(c.writer)
			c.conn.Send(c.writer.Bytes())
			c.actions.taps = 0
		}
		return false
	})
	return view, err
}

func (c *Client) stamp() proto.Stamp {
	return proto.Stamp{Match: c.match, Tick: c.clock.tick, Mode: c.clock.mode}
}
