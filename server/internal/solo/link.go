package solo

import (
	"bytes"
	"context"
	"errors"
	"net"
	"sync/atomic"
	"time"
)

const (
	// backlog is how many of the page's messages may wait to be read.
	backlog = 1024
	// window is more than any snapshot, since nothing here is on a network.
	window = 1 << 24
)

var errLeft = errors.New("the player has left")

// A link is a session.Conn that is made of Messages.
type link struct {
	id                int
	tell              func(Message)
	ctx               context.Context
	end               context.CancelCauseFunc
	stream, datagrams chan []byte
	finished          atomic.Bool
}

func newLink(ctx context.Context, id int, tell func(Message)) *link {
	l := &link{id: id, tell: tell, stream: make(chan []byte, backlog), datagrams: make(chan []byte, backlog)}
	l.ctx, l.end = context.WithCancelCause(ctx)
	return l
}

// receive takes a message from the page. It never waits.
func (l *link) receive(m Message) {
	switch m.Kind {
	case Stream:
		select {
		case l.stream <- m.Data:
		default:
			l.Close("")
		}
	case Datagram:
		select {
		case l.datagrams <- m.Data:
		default:
		}
	case Leave:
		l.end(errLeft)
	case Close:
		l.end(net.ErrClosed)
	}
}

func (l *link) read(from chan []byte) ([]byte, error) {
	select {
	case data := <-from:
		return data, nil
	case <-l.ctx.Done():
	}
	select {
	case data := <-from: // it was sent before the link closed
		return data, nil
	default:
		return nil, context.Cause(l.ctx)
	}
}

func (l *link) write(kind Kind, data []byte) {
	if l.ctx.Err() == nil {
		l.tell(Message{kind, l.id, bytes.Clone(data)})
	}
}

func (l *link) Context() context.Context   { return l.ctx }
func (*link) RemoteAddr() net.Addr         { return &net.UnixAddr{Name: "page"} }
func (*link) Path() (time.Duration, int)   { return 0, window }
func (*link) IsLeave(readError error) bool { return errors.Is(readError, errLeft) }

// ReadMessage needs no limit, since the message is in memory already.
func (l *link) ReadMessage(int) ([]byte, error) { return l.read(l.stream) }
func (l *link) ReadDatagram() ([]byte, error)   { return l.read(l.datagrams) }
func (l *link) Reply(datagram []byte)           { l.write(Datagram, datagram) }

func (l *link) Send(message []byte) bool {
	l.write(Stream, message)
	return true
}

func (l *link) Post(datagrams ...[]byte) (skipped bool) {
	for _, datagram := range datagrams {
		l.write(Datagram, datagram)
	}
	return false
}

func (l *link) Finish(message []byte, reason string) (first bool) {
	if first = !l.finished.Swap(true); first {
		l.Send(message)
		l.Close(reason)
	}
	return first
}

func (l *link) Close(string) {
	l.write(Close, nil)
	l.end(net.ErrClosed)
}
