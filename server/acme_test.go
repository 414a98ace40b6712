package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// The tests with a working authority are in internal/e2e.

func ordering(t *testing.T, domain string) server.Config {
	authority := httptest.NewTLSServer(http.NotFoundHandler()) // which nobody vouches for
	t.Cleanup(authority.Close)
	return server.Config{Listen: "127.0.0.1:0", DataDir: t.TempDir(), ACME: server.ACME{Domain: domain, URL: authority.URL}}
}

func TestABadDomainStopsTheStart(t *testing.T) {
	wantError := func(config server.Config, want string) {
		t.Helper()
		if _, err := server.Start(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", config.ACME, err, want)
		}
	}
	for _, domain := range []string{"https://play.test", "play.test:443", "*.play.test", "localhost", "192.0.2.1", "a.test,b.test", "../a.test", "a..test"} {
		wantError(ordering(t, domain), "one whole name")
	}
	wantError(ordering(t, ""), "need --domain")
	for want, spoil := range map[string]func(*server.Config){
		"choose one":          func(c *server.Config) { c.CertFile = "cert.pem" },
		"name one with":       func(c *server.Config) { c.DataDir = "" },
		"not a readable file": func(c *server.Config) { c.ACME.CAFile = "acme_test.go" },
	} {
		config := ordering(t, "play.test")
		spoil(&config)
		wantError(config, want)
	}
}

func TestAFailedOrderIsLoggedAndPlayGoesOn(t *testing.T) {
	l := servertest.Start(t, ordering(t, "play.test"))
	l.Until("it is logged", func() bool { return strings.Contains(l.Log(), "cannot get a certificate") })
	l.Join(good, inRoom)
}
