package transport

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"strings"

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
}

// Pin returns the pin of a certificate in DER form.
func Pin(der []byte) string {
	sum := sha256.Sum256(der)
	return hex.EncodeToString(sum[:])
}

// Dial connects to HOST:PORT and opens the stream.
func (d Dialer) Dial(ctx context.Context, address string) (*Conn, error) {
	config, err := d.tlsConfig(address)
	if err != nil {
		return nil, err
	}
	remote, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	pool, _ := ctx.Value(poolKey{}).(*pool)
	t, release, err := pool.take(remote, d.socket)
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
		return nil, explain(err)
	}
	c := newConn(q, q, stream)
	c.release, c.mailbox.after = release, func() { bundleAck(stream) }
	return c, nil
}

// bundleAck has QUIC put its pending acknowledgement in the packet of a datagram
// that was just queued, which saves the server a quarter of what it receives.
// quic-go does that only for stream data, so this offers some and allows none.
func bundleAck(stream *quic.Stream) {
	_, _ = stream.WriteWithLimit(offer, func(int) int { return 0 })
}

var offer = []byte{0}

func (d Dialer) socket(remote *net.UDPAddr) (net.PacketConn, error) {
	switch {
	case d.ListenPacket != nil:
		return d.ListenPacket()
	case remote.IP.IsLoopback():
		return net.ListenUDP("udp", &net.UDPAddr{IP: remote.IP})
	}
	return net.ListenUDP("udp", nil)
}

func (d Dialer) tlsConfig(address string) (*tls.Config, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("want an address of the form HOST:PORT: %w", err)
	}
	config := &tls.Config{ServerName: host, RootCAs: d.RootCAs, NextProtos: []string{ALPN}}
	if d.Pin == "" {
		return config, nil
	}
	want, err := hex.DecodeString(strings.ReplaceAll(strings.TrimSpace(d.Pin), ":", ""))
	if err != nil || len(want) != sha256.Size {
		return nil, errors.New("a pin is 64 hex digits: the SHA-256 of the server's certificate")
	}
	config.InsecureSkipVerify = true // the pin stands in for the chain and the name
	config.VerifyConnection = func(s tls.ConnectionState) error {
		if got := sha256.Sum256(s.PeerCertificates[0].Raw); !bytes.Equal(got[:], want) {
			return &pinError{got[:], want}
		}
		return nil
	}
	return config, nil
}

type pinError struct{ got, want []byte }

func (e *pinError) Error() string {
	return fmt.Sprintf("wrong pin: the server's certificate is %x, not %x; ask its operator for the current pin", e.got, e.want)
}

// explain turns a failed handshake into what to do about it.
func explain(err error) error {
	if e, ok := errors.AsType[*pinError](err); ok {
		return e
	}
	if e, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%w; if the server made its own certificate, give its pin", e)
	}
	if e, ok := errors.AsType[*quic.TransportError](err); ok && e.ErrorCode == quic.ConnectionRefused {
		return errors.New("the server is refusing new connections; try again shortly")
	}
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		return fmt.Errorf("no answer; is the server running, and UDP let through? (%w)", err)
	}
	return err
}
