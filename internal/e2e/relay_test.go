package e2e

import (
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"sync/atomic"
	"testing"
	"time"
)

// A relay stands between the browser and a server, like a router that can be unplugged.
type relay struct {
	address string
	// cut lets through no game traffic, by UDP or WebSocket. The page still loads.
	cut atomic.Bool
	// noUDP drops all UDP, as a firewall does.
	noUDP atomic.Bool
}

func newRelay(t *testing.T, to string) *relay {
	t.Helper()
	for range 20 { // a port that is free on TCP may be taken on UDP
		r := new(relay)
		proxy := httptest.NewServer(r.proxy(t, to))
		t.Cleanup(proxy.Close)
		r.address = proxy.Listener.Addr().String()
		if near, err := net.ListenPacket("udp", r.address); err == nil {
			t.Cleanup(func() { _ = near.Close() })
			go r.forward(near, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(to)))
			return r
		}
	}
	t.Fatal("no port is free on both TCP and UDP")
	return nil
}

func (r *relay) proxy(t *testing.T, to string) http.Handler {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: to})
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.ModifyResponse = func(response *http.Response) error {
		if response.StatusCode == http.StatusSwitchingProtocols {
			response.Body = stalling{response.Body.(io.ReadWriteCloser), r, t}
		}
		return nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/play" && r.cut.Load() {
			http.Error(w, "cut", http.StatusBadGateway)
			return
		}
		proxy.ServeHTTP(w, request)
	})
}

// A stalling connection holds its bytes back while the relay is cut.
type stalling struct {
	io.ReadWriteCloser
	relay *relay
	t     *testing.T
}

func (s stalling) wait() {
	for s.relay.cut.Load() && s.t.Context().Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
}

func (s stalling) Read(b []byte) (int, error) {
	defer s.wait()
	return s.ReadWriteCloser.Read(b)
}

func (s stalling) Write(b []byte) (int, error) {
	s.wait()
	return s.ReadWriteCloser.Write(b)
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
		if !r.cut.Load() && !r.noUDP.Load() {
			pass(buffer[:n], from)
		}
	}
}
