package client

import (
	"context"
	"slices"

	"github.com/sortie-engine/sortie/net/wire"
)

// Data is one item of the sensor queue: a *View, a wire.Event, a ModeChange, a
// Report, a Notice, or the wire.Standings of a match that has ended. A cycle's
// view follows its other items. Pass over types that you do not know; more may
// be added.
type Data any

// A ModeChange tells of a new play mode or a new match. One comes on joining.
type ModeChange struct {
	Mode  wire.Mode
	Match uint32
}

// A Notice is a word from the server. Code is "denied" for a request that it
// turned down, and "draining" when it is about to stop. The client itself adds
// "unsent" for a spectator's line that a break may have swallowed.
type Notice struct{ Code, Text string }

// A Msg is what someone else said. Player is 0 for a spectator.
type Msg struct {
	Player     wire.PlayerID
	Name, Text string
}

// NextData takes the oldest item from the sensor queue, if there is one. When
// the queue is full its oldest view makes way, or else its oldest item; Stats
// counts both.
func (c *Client) NextData() (Data, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.data.pop()
}

// WaitData is NextData that waits. It returns an error only when the queue is
// empty or ctx has ended.
func (c *Client) WaitData(ctx context.Context) (d Data, err error) {
	err = c.wait(ctx, func() (ok bool) { d, ok = c.data.pop(); return ok })
	return d, err
}

// NextMsg takes the oldest line of chat, if there is one. When the queue is
// full its oldest line makes way, and Stats counts it.
func (c *Client) NextMsg() (Msg, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.msgs.pop()
}

// WaitMsg is NextMsg that waits. It returns an error only when the queue is
// empty or ctx has ended.
func (c *Client) WaitMsg(ctx context.Context) (m Msg, err error) {
	err = c.wait(ctx, func() (ok bool) { m, ok = c.msgs.pop(); return ok })
	return m, err
}

func (c *Client) pushData(d Data) {
	if q := &c.data; q.full() {
		isView := func(d Data) bool { _, ok := d.(*View); return ok }
		switch at := slices.IndexFunc(q.items, isView); {
		case at >= 0:
			q.remove(at)
			c.stats.DroppedViews++
		case isView(d):
			c.stats.DroppedViews++
			return
		default:
			q.remove(0)
			c.stats.DroppedData++
		}
	}
	c.data.items = append(c.data.items, d)
}

func (c *Client) pushMsg(m Msg) {
	if c.msgs.full() {
		c.msgs.remove(0)
		c.stats.DroppedMsgs++
	}
	c.msgs.items = append(c.msgs.items, m)
}

type queue[T any] struct {
	items []T
	limit int
}

func (q *queue[T]) full() bool { return len(q.items) >= q.limit }

func (q *queue[T]) remove(at int) { q.items = slices.Delete(q.items, at, at+1) }

func (q *queue[T]) pop() (item T, ok bool) {
	ok = len(q.items) > 0
	if ok {
		item = q.items[0]
		q.remove(0)
	}
	return item, ok
}
