package session

import (
	"context"
	"net"
	"time"
)

// A Conn carries one reliable stream of messages, and datagrams. A server's is
// a *transport.Conn, which documents each method; an exported game's is a
// channel to its page. One goroutine reads messages and another datagrams; the
// other methods are for any. Only Reply may wait for the peer.
type Conn interface {
	Context() context.Context
	RemoteAddr() net.Addr
	Path() (roundTrip time.Duration, window int)

	ReadMessage(limit int) ([]byte, error)
	ReadDatagram() ([]byte, error)
	IsLeave(readError error) bool

	Send(message []byte) bool
	Post(datagrams ...[]byte) (skipped bool)
	Reply(datagram []byte)

	Finish(message []byte, reason string) (first bool)
	Close(reason string)
}

// tooLarge is the error of ReadMessage for a message over its limit.
type tooLarge interface {
	error
	TooLarge()
}
