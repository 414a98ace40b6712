package transport

import (
	"hash/maphash"
	"net"
	"net/netip"

	"golang.org/x/net/ipv4"
)

// A frugalSocket gives quic-go a UDP socket that makes no garbage. A plain one
// allocates an address for every packet, which is a third of all that a busy
// server allocates, and each collection holds up its snapshots.
type frugalSocket struct {
	*net.UDPConn
	seed   maphash.Seed
	recent [1 << 13]*net.UDPAddr // by hash; only the reader uses it
}

func frugal(socket net.PacketConn) net.PacketConn {
	if udp, ok := socket.(*net.UDPConn); ok {
		return &frugalSocket{UDPConn: udp, seed: maphash.MakeSeed()}
	}
	return socket
}

// ReadBatch reads one packet, since the library that reads several allocates for each.
func (s *frugalSocket) ReadBatch(messages []ipv4.Message, _ int) (int, error) {
	m := &messages[0]
	var from netip.AddrPort
	var err error
	if m.N, m.NN, m.Flags, from, err = s.ReadMsgUDPAddrPort(m.Buffers[0], m.OOB); err != nil {
		return 0, err
	}
	known := &s.recent[maphash.Comparable(s.seed, from)%uint64(len(s.recent))]
	if (*known).AddrPort() != from {
		*known = net.UDPAddrFromAddrPort(from)
	}
	m.Addr = *known
	return 1, nil
}

func (s *frugalSocket) WriteMsgUDP(packet, oob []byte, to *net.UDPAddr) (n, oobn int, err error) {
	return s.WriteMsgUDPAddrPort(packet, oob, to.AddrPort())
}
