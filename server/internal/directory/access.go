package directory

import (
	"context"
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
	"github.com/nats-io/nats.go/jetstream"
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

// Dial connects to one of the URL's servers after another, until use accepts a
// connection. That is then the caller's to close, and does not reconnect.
func (a Access) Dial(ctx context.Context, use func(context.Context, *nats.Conn) error) error {
	return a.try(ctx, func(server Access) error {
		conn, err := server.dial(func() {})
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		if err = use(ctx, conn); err != nil {
			conn.Close()
		}
		return err
	})
}

// explain names NATS in an error.
func (a Access) explain(err error) error {
	return fmt.Errorf("cannot use NATS at %s: %w", a.Hosts(), err)
}

// try calls use with each of the URL's servers in turn, until it succeeds. The
// library's own turns end at the first server that answers, even if that one is
// cut off from the rest. Of several errors, one that may pass is returned.
func (a Access) try(ctx context.Context, use func(server Access) error) (err error) {
	for part := range strings.SplitSeq(a.URL, ",") {
		server := a
		server.URL = strings.TrimSpace(part)
		failure := use(server)
		if failure == nil || ctx.Err() != nil {
			return failure
		}
		if err == nil || passing(failure) {
			err = failure
		}
	}
	return err
}

// passing tells a NATS that does not answer, or is not ready, from one that says no.
func passing(err error) bool {
	if e, ok := errors.AsType[*net.OpError](err); ok && e.Op == "dial" {
		return true
	}
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		return true
	}
	return slices.Contains([]jetstream.ErrorCode{codeNoLeader, codeStreamOffline}, errorCode(err)) ||
		slices.ContainsFunc([]error{
			nats.ErrNoServers, nats.ErrConnectionClosed, nats.ErrTimeout, jetstream.ErrNoStreamResponse, errNotServed,
			io.EOF, syscall.ECONNRESET, // as from a proxy with nothing behind it
		}, func(target error) bool { return errors.Is(err, target) })
}

// JetStream's errors that the library has no names for.
const (
	codeNoLeader      = 10008
	codeNeedsMaxBytes = 10113
	codeStreamOffline = 10118
)

func errorCode(err error) jetstream.ErrorCode {
	if e, ok := errors.AsType[*jetstream.APIError](err); ok {
		return e.ErrorCode
	}
	if e, ok := errors.AsType[*nats.APIError](err); ok {
		return jetstream.ErrorCode(e.ErrorCode)
	}
	return 0
}
