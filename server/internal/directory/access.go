package directory

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/nats-io/nats.go"
)

// timeout bounds connecting to one NATS server, and each call.
const timeout = 2 * time.Second

// Access says how to reach NATS.
type Access struct {
	// URL is one or more with commas between. It may hold a password or a
	// token, so no error and no log quotes it.
	URL string
	// CredsFile holds a user's JWT and seed.
	CredsFile string
	// CAFile, CertFile and KeyFile are in PEM.
	CAFile, CertFile, KeyFile string
}

// Check says what is wrong with the URL or the choice of files.
func (a Access) Check() error {
	if a.URL == "" && a != (Access{}) {
		return errors.New("credentials or certificates for NATS need --nats too")
	}
	if (a.CertFile == "") != (a.KeyFile == "") {
		return errors.New("a certificate and its key go together: give both --nats-cert and --nats-key")
	}
	if a.URL != "" && a.Hosts() == "" {
		return errors.New("--nats must be nats://[USER:PASSWORD@]HOST[:PORT] or tls://…, or several with commas between; percent-encode punctuation in a password")
	}
	return nil
}

// Hosts returns the part of the URL that is safe to show, or "" if the URL is
// not valid. It is strict, lest a piece of a password be taken for a host.
func (a Access) Hosts() string {
	var hosts []string
	for part := range strings.SplitSeq(a.URL, ",") {
		u, err := url.Parse(strings.TrimSuffix(strings.TrimSpace(part), "/"))
		if err != nil || !slices.Contains([]string{"nats", "tls"}, u.Scheme) || u.Hostname() == "" || u.Path+u.RawQuery+u.Fragment != "" {
			return ""
		}
		hosts = append(hosts, u.Host)
	}
	return strings.Join(hosts, ",")
}

// dial connects once. The connection neither reconnects nor keeps anything to
// send later: after a gap a node must begin again, and know that it has.
func (a Access) dial(closed func()) (*nats.Conn, error) {
	options := []nats.Option{
		nats.Name("sortie"), nats.NoReconnect(), nats.Timeout(timeout), nats.FlusherTimeout(timeout),
		nats.SkipHostLookup(), // the dialer's own look-up has a time-out
		nats.ClosedHandler(func(*nats.Conn) { closed() }),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the default prints; see bucket.explain
	}
	if a.CredsFile != "" {
		options = append(options, nats.UserCredentials(a.CredsFile))
	}
	if a.CAFile != "" {
		options = append(options, nats.RootCAs(a.CAFile))
	}
	if a.CertFile != "" {
		options = append(options, nats.ClientCert(a.CertFile, a.KeyFile))
	}
	conn, err := nats.Connect(a.URL, options...)
	if errors.Is(err, nats.ErrAuthorization) {
		err = fmt.Errorf("%w; put USER:PASSWORD@ or TOKEN@ in the URL, or give --nats-creds", err)
	}
	return conn, err
}

// explain names NATS in an error.
func (a Access) explain(err error) error {
	return fmt.Errorf("cannot use NATS at %s: %w", a.Hosts(), err)
}

// unreachable tells a NATS that does not answer from one that says no.
func unreachable(err error) bool {
	if e, ok := errors.AsType[*net.OpError](err); ok && e.Op == "dial" {
		return true
	}
	e, ok := errors.AsType[net.Error](err)
	return ok && e.Timeout() || errors.Is(err, nats.ErrNoServers) ||
		errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) // as from a proxy with nothing behind it
}
