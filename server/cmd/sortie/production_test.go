//go:build unix

package main

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/net/client"
)

// certify writes a certificate and its key to one file, as some editors would save it.
func certify(t *testing.T, path, name string, until time.Time) *x509.CertPool {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{NotBefore: until.AddDate(0, -3, 0), NotAfter: until, DNSNames: []string{name}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	secret, _ := x509.MarshalPKCS8PrivateKey(key)
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})...)
	write(t, path, "\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n"))
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(text)
	return pool
}

// get asks the server for a URL, whatever host that names.
func get(t *testing.T, address, url string, trust *x509.CertPool) (status int, body string) {
	t.Helper()
	transport := &http.Transport{
		DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: trust},
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, address)
		},
	}
	response, err := (&http.Client{Transport: transport}).Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func (p *process) metrics() string {
	_, body := get(p.t, p.Health, "http://"+p.Health+"/metrics", nil)
	return body
}

func TestSIGHUPReloadsAndAnExpiredCertificateIsReported(t *testing.T) {
	cert, expiry := filepath.Join(t.TempDir(), "cert.pem"), time.Now().Add(-time.Hour)
	certify(t, cert, "play.example.test", expiry)
	tuning := write(t, cert+".toml", "")
	p := serve(t, "--cert", cert, "--key", cert, "--tuning", tuning, "--health=127.0.0.1:0")
	p.logs("the certificate has expired")
	wantExpiry := func() {
		t.Helper()
		if want := fmt.Sprint("sortie_certificate_expiry_timestamp_seconds ", float64(expiry.Unix())); !strings.Contains(p.metrics(), want) {
			t.Error("the metrics lack", want)
		}
	}
	wantExpiry()

	expiry = time.Now().AddDate(0, 2, 0)
	trust := certify(t, cert, "play.example.test", expiry)
	_ = p.Process.Signal(syscall.SIGHUP)
	p.logs("the certificate has changed")
	p.logs("holds from the next match")
	wantExpiry()

	write(t, cert, "half a file")
	_ = p.Process.Signal(syscall.SIGHUP)
	p.logs("the old one stays")
	if status, _ := get(t, p.Address, p.URL, trust); status != http.StatusOK {
		t.Errorf("the printed link %s gives %d", p.URL, status)
	}
}

func TestTheHealthPortGivesNoSecrets(t *testing.T) {
	p := serve(t, "--health=127.0.0.1:0")
	for path, want := range map[string]int{"/healthz": 200, "/readyz": 200, "/metrics": 200, "/rooms": 404, "/debug/pprof/": 404} {
		if status, _ := get(t, p.Health, "http://"+p.Health+path, nil); status != want {
			t.Errorf("%s gives %d", path, status)
		}
	}
}

func TestPlayOutlastsTheLogsReader(t *testing.T) {
	for _, closes := range []bool{true, false} {
		r, w, _ := os.Pipe()
		defer r.Close()
		if closes {
			_ = r.Close()
		} else { // fill the pipe, as a reader that has stopped would let it
			_ = w.SetWriteDeadline(time.Now().Add(100 * time.Millisecond))
			_, _ = w.Write(make([]byte, 2<<20))
		}
		p := &process{t: t, Cmd: sortie(t, "serve", "--json", "--listen=127.0.0.1:0", "--admin=", "--health=127.0.0.1:0", "--log-level=debug", "--data", t.TempDir())}
		p.Stderr = w
		stdout, _ := p.StdoutPipe()
		if err := p.Start(); err != nil {
			t.Fatal(err)
		}
		_ = w.Close()
		if err := json.NewDecoder(stdout).Decode(p); err != nil {
			t.Fatal(err)
		}
		_ = p.play(client.Options{}).Close()
		if closes && strings.Contains(p.metrics(), "sortie_dropped_log_lines_total 0") {
			t.Error("no line is counted as dropped")
		}
		_ = p.Process.Signal(syscall.SIGTERM)
		p.wantExit(0)
	}
}
