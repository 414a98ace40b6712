// Package front is the one port number that players reach: QUIC and
// WebTransport on UDP, and the page, /info and WebSocket on TCP.
package front

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"syscall"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/internal/web"
	"github.com/sortie-engine/sortie/server/internal/front/certs"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

// Options say how to serve.
type Options struct {
	Certs *certs.Source
	// Game returns the game whose title and assets are served.
	Game func() web.Game
	// Scores, unless nil, returns the game's best scores in JSON.
	Scores func() ([]byte, error)
	// MayReadScores, unless nil, refuses a request for those by its bearer token, which may be empty.
	MayReadScores func(token string) error
	// AllowOrigins lists the other origins whose pages may connect, or "*".
	AllowOrigins []string
	// Proxies may speak for their clients.
	Proxies Proxies
	// Advertise, unless it is empty, is the server's public HOST:PORT.
	Advertise string
	// Tokens says that joining takes a join token, which the page is told.
	Tokens bool
	// Siblings, in a cluster, returns the HOST:PORT of each node. Their pages may connect too.
	Siblings    func() []string
	HTTPTimeout time.Duration
	// HTTPPerAddress bounds the TCP connections from one address, unless it is 0.
	HTTPPerAddress int
	// Link, unless it is zero, is added to every packet's way.
	Link transport.Link
	// QUIC is completed with the certificate and the check of origins.
	QUIC    transport.ListenOptions
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// A Front is an open port.
type Front struct {
	Options
	udp     net.PacketConn
	tcp     net.Listener // nil if the socket was given
	quic    *transport.Listener
	stopTCP func()

	pageWarnings, proxyWarnings, scoreWarnings rate.Sometimes
}

// Open binds an address on UDP and TCP. If socket is not nil it stands for both.
func Open(address string, socket net.PacketConn) (*Front, error) {
	if socket != nil {
		return &Front{udp: socket}, nil
	}
	_, port, _ := net.SplitHostPort(address)
	for try := 0; ; try++ {
		tcp, err := net.Listen("tcp", address)
		if err != nil {
			return nil, ListenError(address, "--listen", err)
		}
		udp, err := net.ListenPacket("udp", tcp.Addr().String())
		if err == nil {
			return &Front{udp: udp, tcp: tcp}, nil
		}
		_ = tcp.Close()
		if port != "0" || try == 20 { // a port that is free on TCP may be taken on UDP
			return nil, ListenError(address, "--listen", err)
		}
	}
}

// ListenError says in one line why an address cannot be used, and what to do.
func ListenError(address, flag string, err error) error {
	advice := "give " + flag + " as HOST:PORT, with an address of this machine"
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		advice = "stop what is using it, or choose another port with " + flag
	case errors.Is(err, fs.ErrPermission):
		advice = "choose a port above 1023 with " + flag + ", or grant CAP_NET_BIND_SERVICE"
	}
	if e, ok := errors.AsType[*os.SyscallError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot listen on %s: %w; %s", address, err, advice)
}

// Addr returns the address listened on.
func (f *Front) Addr() string { return f.udp.LocalAddr().String() }

// Serve starts serving in the background.
func (f *Front) Serve(o Options) (err error) {
	f.Options = o
	f.pageWarnings.Interval, f.proxyWarnings.Interval = time.Hour, time.Hour
	socket := f.udp
	if o.Link != (transport.Link{}) {
		f.udp = transport.Impair(f.udp, o.Link)
	}
	o.QUIC.Certificate, o.QUIC.AllowOrigin, o.QUIC.WebSocketLink = o.Certs.Certificate, f.allowOrigin, o.Link
	if f.quic, err = transport.Listen(f.udp, o.QUIC); err != nil {
		return err
	}
	checkBuffer(socket, o.Log) // now that QUIC has asked for more
	if f.tcp == nil {
		return nil
	}
	secure := o.Certs.ForTCP("h2", "http/1.1") // so that a browser needs one connection
	if o.QUIC.BeforeKeys != nil {              // a handshake costs the same on TCP
		secure.GetConfigForClient = func(hello *tls.ClientHelloInfo) (*tls.Config, error) { return nil, o.QUIC.BeforeKeys(hello) }
	}
	f.stopTCP = ServeHTTP(sniff(Limit(f.tcp, o.HTTPPerAddress, o.Proxies, o.Metrics), secure, o.HTTPTimeout), f.handler(), o.HTTPTimeout, o.Log)
	return nil
}

func checkBuffer(socket net.PacketConn, log *slog.Logger) {
	const enough = 2 << 20
	if size := receiveBuffer(socket); size > 0 && size < enough {
		log.Warn("the UDP receive buffer suits only a few hundred players; for more, raise net.core.rmem_max to 7500000", "bytes", size)
	}
}

// Close ends every connection and frees the port.
func (f *Front) Close() {
	if f.stopTCP != nil {
		f.stopTCP()
	} else if f.tcp != nil {
		_ = f.tcp.Close()
	}
	if f.quic != nil {
		f.quic.Close()
	}
	_ = f.udp.Close()
}

// StopAccepting lets no new QUIC connection begin.
func (f *Front) StopAccepting() { f.quic.StopAccepting() }
