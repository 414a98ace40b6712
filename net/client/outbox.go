package client

import (
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// maxWaiting is how many requests may await their receipts.
const maxWaiting = 64

// An outbox keeps each request until the server has said that it took it, so
// that one sent into a break is repeated, and none arrives twice.
type outbox struct {
	waiting []proto.Message // oldest first
	sent    int             // how many of them have gone on this connection
	taken   uint32          // the server's count of those before them
}

func (o *outbox) full() bool { return len(o.waiting) >= maxWaiting }

// confirm forgets the requests that a receipt covers.
func (o *outbox) confirm(count uint32) {
	o.forget(int(min(count-o.taken, uint32(o.sent))))
	o.taken = count
}

func (o *outbox) forget(n int) {
	o.waiting, o.sent = slices.Delete(o.waiting, 0, n), o.sent-n
}

// queueRequest moves a request from the action buffer to the outbox.
func (c *Client) queueRequest(sort int) {
	if m := c.actions.requests[sort]; m != nil && !c.outbox.full() {
		c.outbox.waiting, c.actions.requests[sort] = append(c.outbox.waiting, m), nil
	}
}

// sendRequests sends the requests that this connection has not carried yet.
func (c *Client) sendRequests() {
	for sort := range requestSorts {
		c.queueRequest(sort)
	}
	o := &c.outbox
	for ; o.sent < len(o.waiting); o.sent++ {
		c.conn.Send(proto.Marshal(o.waiting[o.sent]))
	}
}

// resumeRequests repeats on a new connection what the last one did not deliver.
func (c *Client) resumeRequests() {
	o := &c.outbox
	if c.welcome.Player == 0 { // a spectator is new to the server, which cannot say what it took
		for _, m := range o.waiting[:o.sent] {
			if say, ok := m.(*proto.Say); ok {
				c.pushData(Notice{Code: "unsent", Text: "this may not have been sent: " + say.Text})
			}
		}
		o.forget(o.sent)
	}
	o.confirm(c.welcome.Taken)
	o.sent = 0
	c.sendRequests()
	if c.leaving {
		c.conn.Send(proto.Marshal(&proto.Leave{}))
	}
}
