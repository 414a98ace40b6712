package certs

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
)

// The waits between failed orders. They stay within the five failures an hour
// that Let's Encrypt allows for a name.
const firstRetry, longestRetry = 5 * time.Minute, time.Hour

// An Order says which certificate to get by ACME, and from whom.
type Order struct {
	Domain, Email string
	// URL is the authority's directory; empty for Let's Encrypt.
	URL string
	// CAFile vouches for that URL, in place of the system's authorities.
	CAFile string
}

// Domain returns a name as certificates spell it, or says why none can be had for it.
func Domain(name string) (string, error) {
	ascii, err := idna.Lookup.ToASCII(strings.TrimSuffix(strings.TrimSpace(name), "."))
	if err == nil {
		ascii, err = idna.Registration.ToASCII(ascii) // which checks the lengths too
	}
	if _, notIP := netip.ParseAddr(ascii); err != nil || notIP == nil || !strings.Contains(ascii, ".") {
		return "", fmt.Errorf("--domain %q must be one whole name, such as play.example.com, with no scheme, port or wildcard", name)
	}
	return ascii, nil
}

// OpenACME returns a source that Obtain gives an authority's certificate. Until
// then it has the one that it kept in dir, or else a self-made one.
func OpenACME(o Order, dir string) (*Source, error) {
	cache := filepath.Join(dir, "acme")
	if err := checkWritable(cache); err != nil { // or every start would order anew, until the authority refuses
		return nil, err
	}
	transport, err := o.transport()
	if err != nil {
		return nil, err
	}
	s, err := Open("", "", "")
	if err != nil {
		return nil, err
	}
	s.domain, s.transport = o.Domain, transport
	s.manager = &autocert.Manager{
		Prompt: autocert.AcceptTOS, Cache: autocert.DirCache(cache), HostPolicy: autocert.HostWhitelist(o.Domain), Email: o.Email,
		Client: &acme.Client{DirectoryURL: o.URL, UserAgent: "sortie"},
	}
	path := filepath.Join(cache, o.Domain)
	if kept, err := tls.LoadX509KeyPair(path, path); err == nil && time.Now().Before(kept.Leaf.NotAfter) {
		s.issued.Store(&kept)
	}
	return s, nil
}

func checkWritable(dir string) error {
	const probe = "writable"
	defer os.Remove(filepath.Join(dir, probe))
	return save(dir, probe, nil)
}

func (o Order) transport() (*http.Transport, error) {
	t := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}
	if o.CAFile == "" {
		return t, nil
	}
	text, err := readPEM(o.CAFile)
	t.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
	if err != nil || !t.TLSClientConfig.RootCAs.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("--acme-ca %s is not a readable file of certificates in PEM", o.CAFile)
	}
	return t, nil
}

// Obtain orders the certificate, again and again until it has one or ctx ends,
// and reports each outcome. The port must be served already, since the authority
// calls it. The certificate is then renewed in the background until ctx ends.
func (s *Source) Obtain(ctx context.Context, report func(error)) {
	s.manager.Client.HTTPClient = &http.Client{Transport: untilDone{ctx, s.transport}}
	for wait := firstRetry; ; wait = min(2*wait, longestRetry) {
		ordered := make(chan error, 1)
		go func() { // autocert takes no context
			_, err := s.fromManager()
			s.obtained.Store(err == nil)
			ordered <- err
		}()
		select {
		case err := <-ordered:
			if report(err); err == nil {
				return
			}
		case <-ctx.Done():
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

// fromManager asks for the one certificate that every client gets. Given a QUIC
// client's own hello, autocert would order a second one, with an RSA key.
func (s *Source) fromManager() (*tls.Certificate, error) {
	c, err := s.manager.GetCertificate(&tls.ClientHelloInfo{ServerName: s.domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}})
	if err == nil {
		s.issued.Store(c)
	}
	return c, err
}

// ForTCP returns the settings of the TLS port, which also answers the authority's challenge.
func (s *Source) ForTCP(protocols ...string) *tls.Config {
	if s.manager != nil {
		protocols = append(protocols, acme.ALPNProto)
	}
	return &tls.Config{NextProtos: protocols, GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		if s.manager != nil && len(hello.SupportedProtos) == 1 && hello.SupportedProtos[0] == acme.ALPNProto {
			return s.manager.GetCertificate(hello)
		}
		return s.Certificate(), nil
	}}
}

// untilDone stops autocert's requests with the server, since its timers cannot be stopped.
type untilDone struct {
	ctx  context.Context
	next http.RoundTripper
}

func (u untilDone) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := u.ctx.Err(); err != nil {
		return nil, err
	}
	return u.next.RoundTrip(r)
}
