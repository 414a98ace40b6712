package transport

import (
	"errors"
	"net"
	"testing"

	"golang.org/x/net/ipv4"
)

var loopback = &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}

func openUDP(t *testing.T) *net.UDPConn {
	socket, err := net.ListenUDP("udp", loopback)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func TestFrugalSocketTellsSendersApartAndMakesNoGarbage(t *testing.T) {
	server, peers := frugal(openUDP(t)).(*frugalSocket), []*net.UDPConn{openUDP(t), openUDP(t)}
	to, messages := server.LocalAddr().(*net.UDPAddr).AddrPort(), []ipv4.Message{{Buffers: [][]byte{make([]byte, 8)}}}
	sent, echoed := make([]byte, 1), make([]byte, 8)
	echo := func(peer *net.UDPConn) {
		sent[0]++
		_, err1 := peer.WriteToUDPAddrPort(sent, to)
		_, err2 := server.ReadBatch(messages, 0)
		m := &messages[0]
		_, _, err3 := server.WriteMsgUDP(m.Buffers[0][:m.N], nil, m.Addr.(*net.UDPAddr))
		if err := errors.Join(err1, err2, err3); err != nil || m.Addr.(*net.UDPAddr).Port != peer.LocalAddr().(*net.UDPAddr).Port {
			t.Fatalf("a packet from %v came from %v: %v", peer.LocalAddr(), m.Addr, err)
		}
		if n, _ := peer.Read(echoed); n != 1 || echoed[0] != sent[0] {
			t.Fatalf("sent %v, and got back %v", sent, echoed[:n])
		}
	}
	echo(peers[0])
	for i := range server.recent { // as if the two had the same hash
		server.recent[i] = messages[0].Addr.(*net.UDPAddr)
	}
	echo(peers[1])
	if n := testing.AllocsPerRun(20, func() { echo(peers[0]) }); n != 0 {
		t.Errorf("%v allocations for a packet each way", n)
	}
}
