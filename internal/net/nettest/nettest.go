// Package nettest is a network for tests in a synctest bubble: its packets
// take virtual time, and a test can cut or move any host's link.
package nettest

import (
	"net"
	"net/netip"
	"runtime"
	"sync"
	"testing"

	"github.com/quic-go/quic-go/testutils/simnet"

	"github.com/sortie-engine/sortie/internal/net/transport"
)

// A Network joins hosts. Nothing that it carries leaves the process.
type Network struct {
	mu      sync.Mutex
	sockets map[string]*socket // by the address that others see
	hosts   int
}

// New returns an empty network. Until the test ends the process has one
// processor: in Go 1.26 the race detector can crash when two threads fire a
// bubble's timers at once (golang/go#78156).
func New(t testing.TB) *Network {
	processors := runtime.GOMAXPROCS(1)
	t.Cleanup(func() { runtime.GOMAXPROCS(processors) })
	return &Network{sockets: map[string]*socket{}}
}

// A Host is an address behind a link.
type Host struct {
	network *Network
	link    transport.Link
	ip      netip.Addr

	// These are guarded by the network's lock.
	port           uint16
	last           *socket
	cutUp, cutDown bool
}

type socket struct {
	*simnet.SimConn
	host   *Host
	public *net.UDPAddr
}

// WriteTo works after Close too: the link above it is then delivering packets
// that were already on their way.
func (s *socket) WriteTo(data []byte, to net.Addr) (int, error) {
	return len(data), router{s}.SendPacket(simnet.Packet{To: to, Data: data})
}

// Host adds a host, at an address kept for documentation.
func (n *Network) Host(link transport.Link) *Host {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.hosts++
	link.Seed += uint64(n.hosts) << 32
	return &Host{network: n, link: link, ip: netip.AddrFrom4([4]byte{192, 0, 2, byte(n.hosts)})}
}

// ListenPacket opens a socket on the host's next port.
func (h *Host) ListenPacket() (net.PacketConn, error) {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	h.port++
	return h.open(), nil
}

// Reopen opens a socket at the address of the host's last, as after a restart.
func (h *Host) Reopen() net.PacketConn {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	return h.open()
}

func (h *Host) open() net.PacketConn {
	s := &socket{host: h}
	h.place(s)
	s.SimConn, h.last = simnet.NewBlockingSimConn(s.public, router{s}), s
	link := h.link
	link.Seed += uint64(h.port)
	return transport.Impair(s, link)
}

func (h *Host) place(s *socket) {
	s.public = net.UDPAddrFromAddrPort(netip.AddrPortFrom(h.ip, 4000+h.port))
	h.network.sockets[s.public.String()] = s
}

// Cut says whether to drop what the host sends, and what it is sent.
func (h *Host) Cut(up, down bool) {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	h.cutUp, h.cutDown = up, down
}

// Unplug drops for good what the host's last socket sends and is sent.
func (h *Host) Unplug() {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	delete(h.network.sockets, h.last.public.String())
}

// Rebind moves the host's last socket to a new port without its knowing, as a NAT can.
func (h *Host) Rebind() {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	delete(h.network.sockets, h.last.public.String())
	h.port++
	h.place(h.last)
}

type router struct{ from *socket }

func (router) AddNode(net.Addr, simnet.PacketReceiver) {}

func (r router) SendPacket(p simnet.Packet) error {
	n := r.from.host.network
	n.mu.Lock()
	to := n.sockets[p.To.String()]
	p.From = r.from.public
	pass := to != nil && n.sockets[p.From.String()] == r.from && !r.from.host.cutUp && !to.host.cutDown
	n.mu.Unlock()
	if pass {
		to.RecvPacket(p)
	}
	return nil
}
