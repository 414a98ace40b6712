package room

import (
	"context"
	"time"

	"github.com/sortie-engine/sortie/server/internal/room/session"
)

const goodbyeWait = 250 * time.Millisecond

// A Client is one connection to a room.
type Client struct {
	room    *Room
	session *session.Session
	member  *member // belongs to the room's goroutine
}

// Serve reads the connection until it ends.
func (c *Client) Serve() {
	r := c.room
	cancelGoodbye := context.AfterFunc(r.ctx, func() {
		// A room says its own goodbyes, after the standings, unless it has crashed or is stuck.
		select {
		case <-r.done:
		case <-time.After(goodbyeWait):
		}
		c.session.Finish(r.why())
	})
	c.session.Serve(c.postRequest, func(final bool) {
		cancelGoodbye() // or one whose leaving ends the room would count as refused
		r.post(func() { c.disconnect(final) })
	})
}

// current says whether this is still its member's connection.
func (c *Client) current() bool { return c.member.session == c.session }

// disconnect deals with the end of the connection.
func (c *Client) disconnect(final bool) {
	if !c.current() {
		return
	}
	r, m := c.room, c.member
	r.collect(m)
	m.session = nil
	if final || m.Player == 0 || !m.Entered {
		r.remove(m, nil)
	} else if !m.away() {
		m.awaySince = time.Now()
		m.setReleased(r.match.world, true)
		r.out.markDirty()
	}
}
