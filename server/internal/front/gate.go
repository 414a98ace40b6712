package front

import (
	"errors"
	"net"
	"net/netip"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

const (
	// spareConnections may be open beyond the players and spectators, to be
	// refused with a reason or to resume a seat.
	spareConnections = 1000
	maxAddresses     = 1 << 16 // that are remembered with no connection open
)

// GateLimits are those of server.Limits that a Gate applies.
type GateLimits struct {
	// Places is how many players and spectators the server takes.
	Places                                             int
	ConnectionsPerAddress, HandshakeRate, CodeAttempts int
}

// A Gate applies the limits that come before a room: handshakes, connections
// and attempts at room codes.
type Gate struct {
	limits     GateLimits
	metrics    *metrics.Metrics
	handshakes *rate.Limiter
	queue      *queue
	retries    atomic.Uint32

	mu          sync.Mutex
	connections int
	addresses   map[netip.Addr]*address
}

// An address is what one IPv4 address or IPv6 /64 has been doing.
type address struct {
	connections       int
	handshakes, codes *rate.Limiter
	seats             int       // of the connections
	unseated          time.Time // when the last of those ended
}

// NewGate returns a gate that nobody has passed yet.
func NewGate(limits GateLimits, m *metrics.Metrics) *Gate {
	return &Gate{
		limits: limits, metrics: m, addresses: map[netip.Addr]*address{}, queue: newQueue(),
		handshakes: rate.NewLimiter(rate.Limit(limits.HandshakeRate), limits.HandshakeRate),
	}
}

// address returns the record of a proven address. An exempt one gets a blank
// record, which is not kept.
func (g *Gate) address(from net.Addr) *address {
	ip, exempt := Source(from)
	a := g.addresses[ip]
	if a != nil && !exempt {
		return a
	}
	n := g.limits.ConnectionsPerAddress
	a = &address{
		handshakes: rate.NewLimiter(max(rate.Limit(n)/8, 1), 2*n),
		codes:      rate.NewLimiter(rate.Limit(g.limits.CodeAttempts)/60, g.limits.CodeAttempts),
	}
	if !exempt {
		if len(g.addresses) >= maxAddresses+g.connections {
			g.prune(func(*address) bool { return true })
		}
		g.addresses[ip] = a
	}
	return a
}

func (g *Gate) prune(idle func(*address) bool) {
	for ip, a := range g.addresses {
		if a.connections == 0 && idle(a) {
			delete(g.addresses, ip)
		}
	}
}

// Forget drops the records that have nothing left to remember.
func (g *Gate) Forget(now time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	full := func(l *rate.Limiter) bool { return l.TokensAt(now) >= float64(l.Burst()) }
	g.prune(func(a *address) bool { return full(a.handshakes) && full(a.codes) && !a.holdsSeat(now) })
}

// Retry implements transport.Gate.
func (g *Gate) Retry() bool {
	if g.queue.wait() < longWait && g.handshakes.Allow() {
		return false
	}
	g.metrics.Retries.Inc()
	// quic-go holds eight answers for another goroutine to send, and drops the rest.
	// On a busy core that one must be given its turn, or a crowd hears nothing.
	if g.retries.Add(1)%4 == 0 {
		runtime.Gosched()
	}
	return true
}

// Handshake implements transport.Gate.
func (g *Gate) Handshake(from net.Addr) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.address(from).handshakes.Allow() {
		return nil
	}
	g.metrics.Refuse(metrics.RefuseHandshake)
	return errors.New("too many handshakes")
}

// Enter implements transport.Gate. It lets in twice the limit of an address,
// so that Admit can tell those over it why.
func (g *Gate) Enter(from net.Addr) (leave func(), err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	a := g.address(from)
	if a.connections/2 >= g.limits.ConnectionsPerAddress {
		g.metrics.Refuse(wire.ReasonTooMany)
		return nil, g.crowded()
	}
	if g.connections-spareConnections >= g.limits.Places {
		g.metrics.Refuse(wire.ReasonServerFull)
		return nil, errors.New("the server is full; try again later")
	}
	g.count(a, 1)
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.count(a, -1)
	}, nil
}

func (g *Gate) count(a *address, n int) {
	a.connections += n
	g.connections += n
	g.metrics.Connections.Set(float64(g.connections))
}

// TimedOut implements transport.Gate.
func (g *Gate) TimedOut() { g.metrics.Refuse(wire.ReasonTimeout) }

// TooManyStreams implements transport.Gate.
func (g *Gate) TooManyStreams() { g.metrics.Refuse(metrics.RefuseStreams) }

// Admit decides on a newcomer's hello by where it comes from.
func (g *Gate) Admit(from net.Addr, byCode bool) *proto.Bye {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch a := g.address(from); {
	case a.connections > g.limits.ConnectionsPerAddress:
		return g.crowded()
	case byCode && !a.codes.Allow():
		return proto.Byef(wire.ReasonTooMany, "your address has asked for too many room codes; wait a minute")
	}
	return nil
}

func (g *Gate) crowded() *proto.Bye {
	return proto.Byef(wire.ReasonTooMany, "your address already has %d connections, which is the limit", g.limits.ConnectionsPerAddress)
}
