package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/server"
)

func TestLocalhost(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	newTab(t).open(link(named(s, "localhost"))).start()
}

func TestForeignOriginNeedsPermission(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, "export {};") // both a page and, for the prelude, a module
	}))
	defer site.Close()
	p := newTab(t).open(site.URL)

	connects := func(origins ...string) bool {
		s := serve(t, peace, server.Config{AllowOrigins: origins})
		return eval[bool](p, `await (() => {
			const value = Uint8Array.from(%q.match(/../g), (pair) => parseInt(pair, 16));
			const transport = new WebTransport("https://%s/play", { serverCertificateHashes: [{ algorithm: "sha-256", value }] });
			transport.closed.catch(() => {});
			return transport.ready.then(() => true, () => false);
		})()`, s.Pin(), s.Addr())
	}
	if connects() || connects("https://other.test") {
		t.Error("an origin that is not listed was let in")
	}
	if !connects(site.URL) {
		t.Error("a listed origin was refused")
	}
}

func TestFriendAcceptsTheSelfMadeCertificate(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{Advertise: "friend.test:4242"}) // since this friend is on loopback
	p := newTab(t)
	address := "https://" + named(s, "friend.test") + "/?room=TEST"
	if warning := call(p, page.Navigate, page.NavigateParams{URL: address + "&name=Ada"}).ErrorText; warning != "net::ERR_CERT_AUTHORITY_INVALID" {
		t.Fatalf("the browser's warning is %q", warning)
	}
	p.do(chromedp.Click(chromedp.ID("details-button")), chromedp.Click(chromedp.ID("proceed-link")), chromedp.WaitVisible(chromedp.ID("link")))
	p.wait(`$("link").value === %q && !shown("local")`, address)
	p.start()

	// The browser's exception for the certificate holds for a WebSocket too.
	p.before("delete window.WebTransport").open("https://" + named(s, "friend.test") + "/?name=Bo").start().uses("WebSocket")
}

func TestFriendTrustsARealCertificate(t *testing.T) {
	t.Parallel()
	config, spki := certify(t, "friend.test")
	s := serve(t, peace, config)
	// These two flags stand for a public authority.
	var stop func()
	trusting, err := launch(&stop, chromedp.Flag("ignore-certificate-errors-spki-list", spki), chromedp.Flag("webtransport-developer-mode", true))
	t.Cleanup(stop)
	if err != nil {
		t.Fatal(err)
	}
	newTabIn(trusting, t).open("https://" + named(s, "friend.test") + "/?name=Ada").start()
}

// certify makes a certificate that lasts too long to be pinned. It also returns the hash of its key.
func certify(t *testing.T, host string) (config server.Config, spki string) {
	t.Helper()
	must := func(b []byte, err error) []byte {
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		must(nil, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(nil, err)
	cert := &x509.Certificate{
		DNSNames: []string{host}, KeyUsage: x509.KeyUsageDigitalSignature,
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 0, 90),
	}
	config.CertFile = write("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, cert, cert, key.Public(), key)))
	config.KeyFile = write("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
	hash := sha256.Sum256(must(x509.MarshalPKIXPublicKey(key.Public())))
	return config, base64.StdEncoding.EncodeToString(hash[:])
}
