package front

import (
	"context"
	"crypto/tls"
	"errors"
	"strings"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/sortie-engine/sortie/internal/net/transport"
)

// nodeALPN, with an id after it, is offered by a probe beside the real protocol.
// Another node fails the handshake, unless it is of a release that ignores this.
const nodeALPN = "sortie-node/"

// Probe says why a player who was sent to a node would not get through to it.
// It makes one handshake. pin is empty if a CA vouches for the node.
func Probe(ctx context.Context, address, pin, id string) error {
	conn, err := quic.DialAddr(ctx, address, &tls.Config{
		NextProtos: []string{transport.ALPN, nodeALPN + id},
		// Nothing is sent, and players may trust an authority that this machine does not.
		InsecureSkipVerify: true,
	}, &quic.Config{InitialPacketSize: 1200})
	if e, ok := errors.AsType[*quic.TransportError](err); ok && e.Remote && e.ErrorCode.IsCryptoError() {
		return errAnotherServer
	}
	if err != nil {
		return err
	}
	defer func() { _ = conn.CloseWithError(0, "") }()
	leaf := conn.ConnectionState().TLS.PeerCertificates[0]
	switch {
	case pin != "" && pin != transport.Pin(leaf.Raw):
		return errAnotherServer
	case pin != "":
		return nil
	case time.Now().After(leaf.NotAfter):
		return errors.New("its certificate has expired")
	}
	return leaf.VerifyHostname(address[:strings.LastIndexByte(address, ':')])
}

var errAnotherServer = errors.New("another server answers there")

// CheckProbe fails a handshake that is a probe for a node other than this one.
func CheckProbe(hello *tls.ClientHelloInfo, id string) error {
	for _, protocol := range hello.SupportedProtos {
		if wanted, ok := strings.CutPrefix(protocol, nodeALPN); ok && wanted != id {
			return errAnotherServer
		}
	}
	return nil
}
