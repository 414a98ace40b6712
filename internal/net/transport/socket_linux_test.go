package transport

import (
	"net"
	"net/netip"
	"testing"

	"golang.org/x/sys/unix"
)

// A socket on every address must answer from the one that it was asked at, or a
// NAT drops the answer. Linux has all of 127/8 on loopback.
func TestAnswersComeFromTheAddressThatWasAsked(t *testing.T) {
	for _, c := range []struct{ network, asked, from string }{
		{"udp4", "127.0.0.2", "127.0.0.1:0"},
		{"udp", "127.0.0.2", "127.0.0.1:0"}, // one socket for both families
		{"udp", "::1", "[::1]:0"},
	} {
		t.Run(c.network+" "+c.asked, func(t *testing.T) {
			server := listenOn(t, openUDPAt(t, c.network, ":0"), echo)
			asked := net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(c.asked), server.port))
			picky := func() (net.PacketConn, error) { return onlyFrom{openUDPAt(t, "udp", c.from), asked}, nil }
			conn, err := Dialer{Pin: server.pin, ListenPacket: picky}.Dial(t.Context(), asked.String())
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close("")
			wantEcho(t, conn)
		})
	}
}

// onlyFrom drops the packets of all but one sender.
type onlyFrom struct {
	net.PacketConn
	sender *net.UDPAddr
}

func (o onlyFrom) ReadFrom(b []byte) (int, net.Addr, error) {
	for {
		n, from, err := o.PacketConn.ReadFrom(b)
		if err != nil || from.String() == o.sender.String() {
			return n, from, err
		}
	}
}

func TestLinkLocalAddressesKeepTheirZone(t *testing.T) {
	want := netip.MustParseAddrPort("[fe80::1%7]:4242")
	raw := unix.RawSockaddrInet6{Family: unix.AF_INET6, Addr: want.Addr().As16(), Scope_id: 7}
	copy(portBytes(&raw), []byte{0x10, 0x92})
	if got := decodeAddress(&raw); got != want {
		t.Errorf("read as %v", got)
	}
	if encodeAddress(&raw, want, true) {
		t.Error("it would be written without its zone")
	}
}
