package transport

import (
	"hash/maphash"
	"net"
	"net/netip"

	"golang.org/x/net/ipv4"
)

// A portableSocket gives quic-go a UDP socket that makes no garbage. A plain one
// allocates an address for every packet, which is a third of all that a busy
// server allocates, and each collection holds up its snapshots.
type portableSocket struct {
	*net.UDPConn
	seed   maphash.Seed
	recent []*net.UDPAddr // by hash; only the reader uses it
}

// How many peers' addresses a socket remembers.
const (
	listeningPeers = 1 << 13
	diallingPeers  = 1
)

// tune returns the fastest way that this system has to use a socket.
func tune(socket net.PacketConn, peers int) net.PacketConn {
	if udp, ok := socket.(*net.UDPConn); ok {
		return fastest(newPortableSocket(udp, peers))
	}
	return socket
}

func newPortableSocket(udp *net.UDPConn, peers int) *portableSocket {
	return &portableSocket{UDPConn: udp, seed: maphash.MakeSeed(), recent: make([]*net.UDPAddr, peers)}
}

// ReadBatch reads one packet, since the library that reads several allocates for each.
func (s *portableSocket) ReadBatch(messages []ipv4.Message, _ int) (int, error) {
	m := &messages[0]
	var from netip.AddrPort
	var err error
	m.N, m.NN, m.Flags, from, err = s.ReadMsgUDPAddrPort(m.Buffers[0], m.OOB)
	if err != nil {
		return 0, err
	}
	m.Addr = s.address(from)
	return 1, nil
}

func (s *portableSocket) address(from netip.AddrPort) *net.UDPAddr {
	known := &s.recent[maphash.Comparable(s.seed, from)%uint64(len(s.recent))]
	if (*known).AddrPort() != from {
		*known = net.UDPAddrFromAddrPort(from)
	}
	return *known
}

func (s *portableSocket) WriteMsgUDP(packet, oob []byte, to *net.UDPAddr) (n, oobn int, err error) {
	return s.WriteMsgUDPAddrPort(packet, oob, to.AddrPort())
}
