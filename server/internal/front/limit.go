package front

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

// maxHTTPConnections is how many TCP connections one port serves at once. More wait.
const maxHTTPConnections = 2048

// Source returns what limits count as one address, an IPv4 address or an IPv6
// /64, and whether it is exempt. Only UDP from loopback is, for the sake of load
// bots: TCP from there may be anyone, through a proxy that does not say so.
func Source(from net.Addr) (ip netip.Addr, exempt bool) {
	ip = ipOf(from.String())
	exempt = ip.IsLoopback() && from.Network() == "udp"
	if ip.Is6() {
		ip = netip.PrefixFrom(ip, 64).Masked().Addr()
	}
	return ip, exempt
}

// Limit bounds a listener's connections, in all and, unless perAddress is 0,
// from one address other than loopback or a proxy, whose connections carry many
// people's requests. It counts those that it refuses or that run out of time.
func Limit(l net.Listener, perAddress int, proxies Proxies, m *metrics.Metrics) net.Listener {
	ctx, stop := context.WithCancel(context.Background())
	return &limited{
		Listener: l, perAddress: perAddress, proxies: proxies, metrics: m, open: map[netip.Addr]int{},
		places: make(chan struct{}, maxHTTPConnections), closed: ctx.Done(), stop: stop,
	}
}

type limited struct {
	net.Listener
	perAddress int
	proxies    Proxies
	metrics    *metrics.Metrics
	places     chan struct{} // has an element for each connection
	closed     <-chan struct{}
	stop       func()

	mu   sync.Mutex
	open map[netip.Addr]int
}

func (l *limited) Accept() (net.Conn, error) {
	for {
		select {
		case l.places <- struct{}{}:
		case <-l.closed:
			return nil, net.ErrClosed
		}
		conn, err := l.Listener.Accept()
		if err != nil {
			<-l.places
			return nil, err
		}
		ip, _ := Source(conn.RemoteAddr())
		peer := ipOf(conn.RemoteAddr().String())
		c := &limitedConn{Conn: conn, metrics: l.metrics, leave: sync.OnceFunc(func() { l.count(ip, -1); <-l.places })}
		if l.count(ip, 1) <= l.perAddress || l.perAddress == 0 || peer.IsLoopback() || l.proxies.has(peer) {
			return c, nil
		}
		l.metrics.Refuse(wire.ReasonTooMany)
		_ = c.Close()
	}
}

func (l *limited) Close() error {
	l.stop()
	return l.Listener.Close()
}

// unlimit stops counting a connection that has become a WebSocket. The Gate
// counts it from then on, so that players cannot crowd out the page.
func unlimit(conn net.Conn) {
	switch c := conn.(type) {
	case *limitedConn:
		c.leave()
	case interface{ NetConn() net.Conn }:
		unlimit(c.NetConn())
	}
}

func (l *limited) count(ip netip.Addr, change int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open[ip] += change
	if l.open[ip] == 0 {
		delete(l.open, ip)
	}
	return l.open[ip]
}

// A limitedConn counts a time-out that comes before its first answer: later
// ones are the ordinary end of an idle connection.
type limitedConn struct {
	net.Conn
	metrics *metrics.Metrics
	leave   func()
	settled sync.Once
}

func (c *limitedConn) Close() error {
	c.leave()
	return c.Conn.Close()
}

func (c *limitedConn) Write(b []byte) (int, error) {
	c.settled.Do(func() {})
	return c.Conn.Write(b)
}

func (c *limitedConn) Read(b []byte) (int, error) {
	n, err := c.Conn.Read(b)
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		c.settled.Do(func() { c.metrics.Refuse(metrics.RefuseHTTP) })
	}
	return n, err
}
