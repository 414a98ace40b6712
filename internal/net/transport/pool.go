package transport

import (
	"context"
	"net"
	"sync"

	"github.com/quic-go/quic-go"
)

// connsPerSocket keeps a burst of snapshots within the smallest default buffer.
const connsPerSocket = 64

type poolKey struct{}

// ForCrowd returns a context for dialling load bots. Its connections share
// sockets, so that their packets are read in batches.
func ForCrowd(ctx context.Context) context.Context {
	return context.WithValue(ctx, poolKey{}, &pool{newest: map[string]*endpoint{}})
}

// IsCrowd says whether a context came from ForCrowd.
func IsCrowd(ctx context.Context) bool { return ctx.Value(poolKey{}) != nil }

type pool struct {
	mu     sync.Mutex
	newest map[string]*endpoint // by the server's address
}

type endpoint struct {
	quic.Transport
	conns int
}

// take returns a transport for one connection, and how to give it back. A nil
// pool shares nothing.
func (p *pool) take(remote *net.UDPAddr, open func(*net.UDPAddr) (net.PacketConn, error)) (*quic.Transport, func(), error) {
	if p == nil {
		p = &pool{newest: map[string]*endpoint{}}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	e := p.newest[remote.String()]
	if e == nil || e.conns == 0 || e.conns == connsPerSocket {
		socket, err := open(remote)
		if err != nil {
			return nil, nil, err
		}
		e = &endpoint{Transport: quic.Transport{Conn: socket}}
		p.newest[remote.String()] = e
	}
	e.conns++
	return &e.Transport, sync.OnceFunc(func() {
		p.mu.Lock()
		e.conns--
		last := e.conns == 0
		p.mu.Unlock()
		if last {
			_ = e.Close()
			_ = e.Conn.Close()
		}
	}), nil
}
