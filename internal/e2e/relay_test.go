package e2e

import (
	"net"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"sync/atomic"
	"testing"
)

// A relay stands between the browser and a server, like a router that can be unplugged.
type relay struct {
	address string
	// cut drops all UDP.
	cut atomic.Bool
}

func newRelay(t *testing.T, to string) *relay {
	t.Helper()
	for range 20 { // a port that is free on TCP may be taken on UDP
		proxy := httptest.NewServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: to}))
		t.Cleanup(proxy.Close)
		r := &relay{address: proxy.Listener.Addr().String()}
		if near, err := net.ListenPacket("udp", r.address); err == nil {
			t.Cleanup(func() { _ = near.Close() })
			go r.forward(near, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(to)))
			return r
		}
	}
	t.Fatal("no port is free on both TCP and UDP")
	return nil
}

// forward gives each of the browser's sockets one of its own towards the server.
func (r *relay) forward(near net.PacketConn, to *net.UDPAddr) {
	fars := map[string]*net.UDPConn{}
	r.pump(near, func(packet []byte, from net.Addr) {
		far := fars[from.String()]
		if far == nil {
			var err error
			if far, err = net.DialUDP("udp", nil, to); err != nil {
				return
			}
			fars[from.String()] = far
			go r.pump(far, func(packet []byte, _ net.Addr) { _, _ = near.WriteTo(packet, from) })
		}
		_, _ = far.Write(packet)
	})
	for _, far := range fars {
		_ = far.Close()
	}
}

func (r *relay) pump(conn net.PacketConn, pass func([]byte, net.Addr)) {
	buffer := make([]byte, 2048)
	for {
		n, from, err := conn.ReadFrom(buffer)
		if err != nil {
			return
		}
		if !r.cut.Load() {
			pass(buffer[:n], from)
		}
	}
}
