package transport

import (
	"net"
	"strings"
	"testing"
)

func TestDialTriesEachAddress(t *testing.T) {
	server, stranger := listenOn(t, openUDP(t), echo), listenOn(t, openUDP(t), echo)
	silent := openUDP(t).LocalAddr().(*net.UDPAddr)
	unroutable := &net.UDPAddr{IP: net.IPv6loopback, Port: silent.Port} // from an IPv4 socket
	d := Dialer{Pin: server.pin, ListenPacket: func() (net.PacketConn, error) { return net.ListenUDP("udp", loopback) }}
	config := must(d.tlsConfig("game.test:1"))

	conn, err := d.dialFirst(t.Context(), []*net.UDPAddr{silent, unroutable, stranger.address, server.address, server.address}, config)
	if err != nil {
		t.Fatal(err)
	}
	wantEcho(t, conn)
	conn.Close("")

	_, err = d.dialFirst(t.Context(), []*net.UDPAddr{unroutable, stranger.address, unroutable}, config)
	if err == nil || !strings.HasPrefix(err.Error(), "wrong pin") {
		t.Errorf("of three failures it tells of %v", err)
	}
}

func TestANameResolvesToAllItsAddresses(t *testing.T) {
	want := must(net.DefaultResolver.LookupHost(t.Context(), "localhost"))
	got := must(resolve(t.Context(), "localhost:4242"))
	if len(got) != len(want) || got[0].Port != 4242 {
		t.Errorf("%v became %v", want, got)
	}
}
