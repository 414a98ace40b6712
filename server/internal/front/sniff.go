package front

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"sync"
	"time"
)

const tlsHandshakeByte = 0x16

// A sniffer lets HTTP and HTTPS share a port, by each connection's first byte.
type sniffer struct {
	net.Listener
	secure  *tls.Config
	timeout time.Duration
	ready   chan net.Conn
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

func sniff(l net.Listener, secure *tls.Config, timeout time.Duration) net.Listener {
	s := &sniffer{Listener: l, secure: secure, timeout: timeout, ready: make(chan net.Conn)}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.running.Go(func() {
		for {
			conn, err := l.Accept()
			switch {
			case err == nil:
				s.running.Go(func() { s.sort(conn) })
			case errors.Is(err, net.ErrClosed):
				return
			default:
				time.Sleep(50 * time.Millisecond) // out of file descriptors, for now
			}
		}
	})
	return s
}

func (s *sniffer) sort(raw net.Conn) {
	keep := context.AfterFunc(s.ctx, func() { _ = raw.Close() })
	first := make([]byte, 1)
	_ = raw.SetReadDeadline(time.Now().Add(s.timeout))
	_, err := io.ReadFull(raw, first)
	if !keep() || err != nil {
		_ = raw.Close()
		return
	}
	var conn net.Conn = &peeked{raw, first}
	if first[0] == tlsHandshakeByte {
		conn = tls.Server(conn, s.secure)
	}
	select {
	case s.ready <- conn:
	case <-s.ctx.Done():
		_ = raw.Close()
	}
}

func (s *sniffer) Accept() (net.Conn, error) {
	select {
	case conn := <-s.ready:
		return conn, nil
	case <-s.ctx.Done():
		return nil, net.ErrClosed
	}
}

func (s *sniffer) Close() error {
	s.stop()
	defer s.running.Wait()
	return s.Listener.Close()
}

// A peeked connection gives back what has been read from it already.
type peeked struct {
	net.Conn
	first []byte
}

// NetConn returns what it wraps, as a tls.Conn does.
func (c *peeked) NetConn() net.Conn { return c.Conn }

func (c *peeked) Read(b []byte) (int, error) {
	if len(c.first) == 0 {
		return c.Conn.Read(b)
	}
	n := copy(b, c.first)
	c.first = c.first[n:]
	return n, nil
}
