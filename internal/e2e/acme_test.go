package e2e

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
)

const domain = "play.sortie.test"

// An authority is Pebble, Let's Encrypt's test server, on loopback.
type authority struct {
	config server.Config // of a server that orders from it
	roots  *x509.CertPool
	issued atomic.Int32
}

func startPebble(t *testing.T, lifetime time.Duration) *authority {
	if err := errors.Join(os.Setenv("PEBBLE_VA_NOSLEEP", "1"), os.Setenv("PEBBLE_WFE_NONCEREJECT", "0")); err != nil { // t.Setenv would forbid t.Parallel
		t.Fatal(err)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_ = free.Close() // Pebble must be told the server's port beforehand
	port, quiet, store := free.Addr().(*net.TCPAddr).Port, log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: uint64(lifetime.Seconds())}})
	checker := va.New(quiet, port, port, false, startDNS(t), store)
	front := wfe.New(quiet, store, checker, issuer, []string{"pebble.test"}, false, false, 0, 0)
	a, routes := &authority{roots: x509.NewCertPool()}, front.Handler()
	a.roots.AddCert(issuer.GetRootCert(0).Cert)
	site := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/finalize-order/") {
			a.issued.Add(1)
		}
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(site.Close)
	trust := filepath.Join(t.TempDir(), "pebble.pem")
	if err := os.WriteFile(trust, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: site.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	a.config = server.Config{
		Listen: free.Addr().String(), DataDir: t.TempDir(),
		ACME: server.ACME{Domain: "Play.Sortie.test.", URL: site.URL + wfe.DirectoryPath, CAFile: trust},
	}
	return a
}

// startDNS answers that every name is 127.0.0.1, and returns its address.
func startDNS(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		_ = dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, r *dns.Msg) {
			reply := new(dns.Msg).SetReply(r)
			if q := r.Question[0]; q.Qtype == dns.TypeA {
				reply.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: q.Name, Rrtype: q.Qtype, Class: q.Qclass}, A: net.IPv4(127, 0, 0, 1)}}
			}
			_ = w.WriteMsg(reply)
		}))
	}()
	return listener.Addr().String()
}

// await returns the pin of the server's certificate, once the authority vouches for one that is not the old one.
func (a *authority) await(t *testing.T, s *server.Server, old string) (pin string) {
	t.Helper()
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		conn, err := tls.Dial("tcp", s.Addr(), &tls.Config{ServerName: domain, RootCAs: a.roots})
		if err == nil {
			pin = transport.Pin(conn.ConnectionState().PeerCertificates[0].Raw)
			_ = conn.Close()
		}
		if err == nil && pin != old {
			return pin
		}
		if time.Since(began) > patience {
			t.Fatalf("no new certificate: %v", err)
		}
	}
}

// wantOverQUIC joins with a pin, which fails if QUIC has another certificate.
func wantOverQUIC(t *testing.T, s *server.Server, pin string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	c, err := client.Dial(ctx, s.Addr(), client.Options{Pin: pin})
	if err != nil {
		t.Fatal(err)
	}
	_ = c.Close()
}

func TestADomainGetsOneCertificateForTCPAndQUICAndKeepsIt(t *testing.T) {
	t.Parallel()
	a := startPebble(t, time.Hour)
	first := serveAs(t, a.config)
	pin := a.await(t, first, "")
	wantOverQUIC(t, first, pin)
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+first.Addr()+"/info", nil)
	request.Host, request.Close = domain, true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if info, _ := io.ReadAll(response.Body); !strings.Contains(string(info), `"self_signed":false`) || !strings.Contains(string(info), domain+":443") {
		t.Errorf("/info gives %s", info)
	}

	_ = first.Close()
	second := serveAs(t, a.config)
	if second.Pin() != pin {
		t.Error("a restart began with another certificate")
	}
	wantOverQUIC(t, second, pin)
	if n := a.issued.Load(); n != 1 {
		t.Errorf("%d certificates were ordered", n)
	}
}

func TestADomainsCertificateIsRenewedWhileServing(t *testing.T) {
	t.Parallel()
	a := startPebble(t, 9*time.Second)
	s := serveAs(t, a.config)
	wantOverQUIC(t, s, a.await(t, s, a.await(t, s, "")))
}
