package directory_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

const secret = "hunter2"

func write(t testing.TB, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// certificate makes one for loopback that is its own authority.
func certificate(t testing.TB) (certFile, keyFile string) {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
	}
	cert := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	return write(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})),
		write(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}))
}

func wantAccess(t *testing.T, a directory.Access) *peer {
	t.Helper()
	p := newPeer()
	if err := p.join(t, a); err != nil {
		t.Fatal(err)
	}
	p.wantClaim(t, "ALPHA", p.address)
	if nodes, _, err := directory.List(context.Background(), a); len(nodes) != 1 {
		t.Errorf("listed %v, error %v", nodes, err)
	}
	return p
}

func wantRefusal(t *testing.T, a directory.Access, want string) {
	t.Helper()
	if err := newPeer().join(t, a); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
		t.Errorf("got error %v; want one with %q, and no secret", err, want)
	}
}

func TestPasswordsAndTokensWorkAndAreNeverShown(t *testing.T) {
	t.Parallel()
	for user, configure := range map[string]func(*natsserver.Options){
		"ops:" + secret + "%2C": func(o *natsserver.Options) { o.Username, o.Password = "ops", secret+"," },
		secret:                  func(o *natsserver.Options) { o.Authorization = secret },
	} {
		broker := bareBroker(t, configure)
		host := broker.server.Addr().String()
		wantRefusal(t, directory.Access{URL: broker.url()}, "--nats-creds")
		wantRefusal(t, directory.Access{URL: "nats://" + user + "x@" + host}, "Authorization Violation")
		p := wantAccess(t, directory.Access{URL: "nats://" + user + "@" + host})
		broker.stop()
		until(t, "the node warns", func() bool { return strings.Contains(p.log.String(), "out of reach") })
		if p.Close(); strings.Contains(p.log.String(), secret) || !strings.Contains(p.log.String(), host) {
			t.Errorf("the log should name the host and not the secret:\n%s", &p.log)
		}
	}
}

func TestABadURLIsNotQuoted(t *testing.T) {
	t.Parallel()
	for _, url := range []string{
		"ops:S@host", "http://ops:S@host", "nats://ops:S%zz@host", "nats://S/x@host", "nats://S#x@host", "nats://S?x@host",
		"nats://S,x@host", "nats://ops:S@", "nats://ops:S@host:port", "nats://ops:S@host,",
	} {
		err := directory.Access{URL: strings.Replace(url, "S", secret, 1)}.Check()
		if err == nil || strings.Contains(err.Error(), secret) {
			t.Errorf("%s: error %v", url, err)
		}
	}
	if got := (directory.Access{URL: "nats://ops:x@a:1, tls://x@[::1]/"}).Hosts(); got != "a:1,[::1]" {
		t.Errorf("the hosts are %q", got)
	}
}

func TestACredentialsFile(t *testing.T) {
	t.Parallel()
	operator, system, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	resolver := &natsserver.MemAccResolver{}
	for _, key := range []nkeys.KeyPair{system, account} {
		claims := jwt.NewAccountClaims(must(key.PublicKey()))
		if key == account {
			claims.Limits.JetStreamLimits = jwt.JetStreamLimits{MemoryStorage: -1, Streams: -1, Consumer: -1}
		}
		_ = resolver.Store(claims.Subject, must(claims.Encode(operator)))
	}
	broker := bareBroker(t, func(o *natsserver.Options) {
		o.TrustedKeys, o.AccountResolver, o.SystemAccount = []string{must(operator.PublicKey())}, resolver, must(system.PublicKey())
	})
	creds := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account)), must(user.Seed())))

	wantRefusal(t, directory.Access{URL: broker.url()}, "Authorization Violation")
	wantRefusal(t, directory.Access{URL: broker.url(), CredsFile: filepath.Join(t.TempDir(), "missing")}, "missing")
	wantAccess(t, directory.Access{URL: broker.url(), CredsFile: write(t, creds)})
}

func TestTLS(t *testing.T) {
	t.Parallel()
	cert, key := certificate(t)
	other, _ := certificate(t)
	broker := bareBroker(t, func(o *natsserver.Options) {
		o.TLSConfig = must(natsserver.GenTLSConfig(&natsserver.TLSConfigOpts{CertFile: cert, KeyFile: key, CaFile: cert, Verify: true}))
		o.TLS, o.TLSVerify, o.TLSTimeout = true, true, patience.Seconds()
	})
	wantRefusal(t, directory.Access{URL: broker.url(), CAFile: other, CertFile: cert, KeyFile: key}, "unknown authority")
	wantRefusal(t, directory.Access{URL: broker.url(), CAFile: cert, CertFile: cert}, "--nats-key")
	wantRefusal(t, directory.Access{URL: bareBroker(t).url(), CAFile: cert}, "secure connection not available")
	if _, _, err := directory.List(context.Background(), directory.Access{URL: broker.url(), CAFile: cert}); err == nil {
		t.Error("let in with no client certificate")
	}
	wantAccess(t, directory.Access{URL: "tls://" + broker.server.Addr().String(), CAFile: cert, CertFile: cert, KeyFile: key})
}

func TestAnUnfitNATSIsExplained(t *testing.T) {
	t.Parallel()
	wantRefusal(t, directory.Access{URL: bareBroker(t, func(o *natsserver.Options) { o.JetStream = false }).url()}, "JetStream on")
	broker := bareBroker(t)
	broker.setBucket(0, jetstream.MemoryStorage)
	wantRefusal(t, directory.Access{URL: broker.url()}, "marker TTL")
}
