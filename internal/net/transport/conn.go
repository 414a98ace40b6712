// Package transport carries messages over QUIC, WebTransport or WebSocket: one
// reliable stream, and datagrams. Sending never waits for the network.
package transport

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/quic-go/quic-go"
	"github.com/quic-go/webtransport-go"
)

// Close codes.
const (
	codeOther = 0
	codeLeave = 1 // the client gives up its seat
)

// idleTimeout ends a connection on which nothing arrives.
const idleTimeout = 30 * time.Second

// A carrier is what a Conn runs on.
type carrier interface {
	Context() context.Context
	RemoteAddr() net.Addr
	path() (roundTrip time.Duration, window int)
	readDatagram() ([]byte, error)
	// sendDatagram may block.
	sendDatagram([]byte)
	// sendBatch may block. It gets what to send from take, as late as it can.
	sendBatch(take func() [][]byte)
	close(code int, reason string)
}

// A Conn is one end of a connection. One goroutine may read its messages and
// another its datagrams; the other methods are for any.
type Conn struct {
	carrier carrier
	stream  io.Reader
	message []byte
	outbox  outbox
	mailbox mailbox
}

func newConn(on carrier, stream io.ReadWriter) *Conn {
	c := &Conn{carrier: on, stream: stream}
	c.outbox.stream = stream
	c.mailbox.init(on.sendBatch)
	return c
}

// Context ends when the connection does.
func (c *Conn) Context() context.Context { return c.carrier.Context() }

// RemoteAddr returns where the peer is now.
func (c *Conn) RemoteAddr() net.Addr { return c.carrier.RemoteAddr() }

// Path returns the smoothed round trip, and how many bytes may be unacknowledged.
func (c *Conn) Path() (roundTrip time.Duration, window int) { return c.carrier.path() }

// A TooLargeError reports a stream message over the reader's limit.
type TooLargeError struct{ Size, Limit int64 }

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("a message has %d bytes; the limit is %d", e.Size, e.Limit)
}

// TooLarge lets a reader tell this error without importing this package.
func (*TooLargeError) TooLarge() {}

// ReadMessage returns the next stream message, valid until the next call.
func (c *Conn) ReadMessage(limit int) ([]byte, error) {
	if cap(c.message) > 1<<16 {
		c.message = nil // do not keep a large state's memory
	}
	c.message = slices.Grow(c.message[:0], 4)[:4]
	if _, err := io.ReadFull(c.stream, c.message); err != nil {
		return nil, err
	}
	size := int64(binary.BigEndian.Uint32(c.message))
	if size > int64(limit) {
		return nil, &TooLargeError{size, int64(limit)}
	}
	c.message = slices.Grow(c.message[:0], int(size))[:size]
	_, err := io.ReadFull(c.stream, c.message)
	return c.message, err
}

// ReadDatagram returns the next datagram.
func (c *Conn) ReadDatagram() ([]byte, error) { return c.carrier.readDatagram() }

// Send queues a stream message. It returns false, and drops the message, if
// the peer has left too much unread.
func (c *Conn) Send(message []byte) bool { return c.outbox.add(message) }

// Post queues datagrams, in place of any that an earlier Post left waiting.
// It returns whether there were any.
func (c *Conn) Post(datagrams ...[]byte) (skipped bool) { return c.mailbox.put(datagrams) }

// Reply sends one datagram past the mailbox. Unlike Post it can block, so it
// is for the goroutine that reads this connection's datagrams.
func (c *Conn) Reply(datagram []byte) { c.carrier.sendDatagram(datagram) }

// linger is how long a last message has to arrive.
const linger = 2 * time.Second

// Finish sends a last message, and closes the connection if the peer has not
// done so soon after. Only the first call counts.
func (c *Conn) Finish(message []byte, reason string) (first bool) {
	first = c.outbox.finish(message)
	if first {
		timer := time.AfterFunc(linger, func() { c.Close(reason) })
		context.AfterFunc(c.Context(), func() { timer.Stop() })
	}
	return first
}

// Close ends the connection at once.
func (c *Conn) Close(reason string) { c.carrier.close(codeOther, reason) }

// Leave ends the connection at once, and tells the server not to hold the seat.
func (c *Conn) Leave() { c.carrier.close(codeLeave, "") }

// IsLeave says whether an error from ReadMessage means that the peer called Leave.
func (*Conn) IsLeave(err error) bool {
	if websocket.CloseStatus(err) == webSocketCodes+codeLeave {
		return true
	}
	if e, ok := errors.AsType[*webtransport.SessionError](err); ok {
		return e.Remote && e.ErrorCode == codeLeave
	}
	e, ok := errors.AsType[*quic.ApplicationError](err)
	return ok && e.Remote && e.ErrorCode == codeLeave
}
