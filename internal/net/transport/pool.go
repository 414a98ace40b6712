package transport

import (
	"net"
	"sync"

	"github.com/quic-go/quic-go"
)

// connsPerSocket keeps a burst of snapshots within the smallest default buffer.
const connsPerSocket = 64

// A Pool has connections to one server share sockets, so that their packets
// are read in batches. The zero value is ready.
type Pool struct {
	mu     sync.Mutex
	newest map[string]*endpoint // by the server's address
}

type endpoint struct {
	quic.Transport
	conns int
}

// take returns a transport for one connection, and how to give it back. A nil
// pool shares nothing.
func (p *Pool) take(remote *net.UDPAddr, open func(*net.UDPAddr) (net.PacketConn, error)) (*quic.Transport, func(), error) {
	if p == nil {
		p = new(Pool)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.newest == nil {
		p.newest = map[string]*endpoint{}
	}
	e := p.newest[remote.String()]
	if e == nil || e.conns == 0 || e.conns == connsPerSocket {
		socket, err := open(remote)
		if err != nil {
			return nil, nil, err
		}
		e = &endpoint{Transport: quic.Transport{Conn: tune(socket, diallingPeers)}}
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
