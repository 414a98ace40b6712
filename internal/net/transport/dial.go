package transport

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/quic-go/quic-go"
)

// A Dialer says how to reach and verify a server.
type Dialer struct {
	// Pin is the certificate's SHA-256 in hex. Without it, RootCAs or else the
	// system's verify the certificate.
	Pin     string
	RootCAs *x509.CertPool
	// ListenPacket opens the socket, which the connection then owns. Nil means UDP.
	ListenPacket func() (net.PacketConn, error)
	// Pool, if set, shares the socket with other connections.
	Pool *Pool
}

const (
	maxAddresses = 16                     // of one name, that are tried
	headStart    = 250 * time.Millisecond // of each address over the next
)

// Dial connects to HOST:PORT and opens the stream. It takes the first of the
// host's addresses to answer.
func (d Dialer) Dial(ctx context.Context, address string) (*Conn, error) {
	config, err := d.tlsConfig(address)
	if err != nil {
		return nil, err
	}
	remotes, err := resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	return d.dialFirst(ctx, remotes, config)
}

func resolve(ctx context.Context, address string) ([]*net.UDPAddr, error) {
	host, service, _ := net.SplitHostPort(address)
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return nil, err
	}
	ips, err := net.DefaultResolver.LookupIPAddr(ctx, cmp.Or(host, "localhost"))
	var remotes []*net.UDPAddr
	for _, ip := range ips[:min(len(ips), maxAddresses)] {
		remotes = append(remotes, &net.UDPAddr{IP: ip.IP, Zone: ip.Zone, Port: port})
	}
	return remotes, err
}

// dialFirst starts on each address when the one before has failed or had its head start.
func (d Dialer) dialFirst(ctx context.Context, remotes []*net.UDPAddr, config *tls.Config) (conn *Conn, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type outcome struct {
		conn *Conn
		err  error
	}
	outcomes, pending := make(chan outcome), 0
	for len(remotes) > 0 || pending > 0 {
		var next <-chan time.Time
		if len(remotes) > 0 {
			go func(remote *net.UDPAddr) {
				c, err := d.dial(ctx, remote, config)
				outcomes <- outcome{c, err}
			}(remotes[0])
			remotes, pending, next = remotes[1:], pending+1, time.After(headStart)
		}
		select {
		case <-next:
		case o := <-outcomes:
			pending--
			switch {
			case o.err != nil && telling(o.err) >= telling(err):
				err = o.err
			case o.conn != nil && conn != nil:
				o.conn.Close("")
			case o.conn != nil:
				conn, remotes = o.conn, nil
				cancel()
			}
		}
	}
	if conn == nil {
		return nil, explain(err)
	}
	return conn, nil
}

// telling ranks failures: a server's answer says more than silence, and that
// more than an address that this machine has no route to.
func telling(err error) int {
	_, noSocket := errors.AsType[*net.OpError](err)
	if e, ok := errors.AsType[*quic.TransportError](err); err == nil || noSocket || ok && !e.Remote && e.ErrorCode == quic.InternalError {
		return 0
	}
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		return 1
	}
	return 2
}

func (d Dialer) dial(ctx context.Context, remote *net.UDPAddr, config *tls.Config) (*Conn, error) {
	t, release, err := d.Pool.take(remote, d.socket)
	if err != nil {
		return nil, err
	}
	settings := quicConfig()
	settings.MaxIncomingStreams, settings.MaxIncomingUniStreams = -1, -1
	q, err := t.Dial(ctx, remote, config, settings)
	var stream *quic.Stream
	if err == nil {
		stream, err = q.OpenStream()
	}
	if err != nil {
		release()
		return nil, err
	}
	return newConn(&quicCarrier{Conn: q, dialled: stream, release: release}, stream), nil
}

func (d Dialer) socket(remote *net.UDPAddr) (net.PacketConn, error) {
	switch {
	case d.ListenPacket != nil:
		return d.ListenPacket()
	case remote.IP.IsLoopback():
		return net.ListenUDP("udp", &net.UDPAddr{IP: remote.IP})
	}
	return net.ListenUDP("udp", nil)
}

// ErrRefusing means that the server turned a handshake away, as it does when too many are waiting.
var ErrRefusing = errors.New("the server is refusing new connections; try again shortly")

// AlertRefusing is TLS's user_canceled. In an error of ListenOptions.BeforeKeys, it gives a QUIC client ErrRefusing.
const AlertRefusing = tls.AlertError(90)

// cryptoErrors is added to a TLS alert, to make it an error code of QUIC.
const cryptoErrors = 0x100

// explain turns a failed handshake into what to do about it.
func explain(err error) error {
	if e, ok := errors.AsType[*pinError](err); ok {
		return e
	}
	if e, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%w; if the server made its own certificate, give its pin", e)
	}
	if e, ok := errors.AsType[*quic.TransportError](err); ok && (e.ErrorCode == quic.ConnectionRefused || e.Remote && e.ErrorCode == cryptoErrors+quic.TransportErrorCode(AlertRefusing)) {
		return ErrRefusing
	}
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		return fmt.Errorf("no answer; is the server running, and UDP let through? (%w)", err)
	}
	return err
}
