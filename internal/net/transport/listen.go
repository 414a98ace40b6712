package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

// Clients send little, and what they send unasked is held in these windows.
const (
	streamWindow     = 16 << 10
	connectionWindow = 32 << 10
)

// ListenOptions says whom a Listener lets in, and what becomes of them.
type ListenOptions struct {
	Certificate func() *tls.Certificate
	// ResetKey, kept across restarts, lets clients learn of one at once.
	ResetKey *[32]byte
	// Streams is how many streams of each kind a peer may have open. A
	// browser needs 3.
	Streams int
	// OpenTimeout is how long a peer has to open its stream.
	OpenTimeout time.Duration
	// AllowOrigin says whether a page may open a WebTransport session or a WebSocket.
	AllowOrigin func(*http.Request) bool
	// WebSocketLink, unless it is zero, is added to each WebSocket's way.
	WebSocketLink Link
	// Queue, if set, sees a handshake's first packet. It may refuse it, or return
	// the context that BeforeKeys gets.
	Queue func(context.Context, net.Addr) (context.Context, error)
	// BeforeKeys, if set, may hold up or fail a handshake before its costly part.
	BeforeKeys func(*tls.ClientHelloInfo) error
	// Gate decides on connections before they have a stream.
	Gate Gate
	// Serve is called in a goroutine for each connection, which is closed when it returns.
	Serve func(*Conn)
}

// A Gate sees each connection on its way in.
type Gate interface {
	// Retry says whether a handshake must first prove its address.
	Retry() bool
	// Handshake may refuse a handshake from a proven address.
	Handshake(net.Addr) error
	// Enter may refuse a new connection. Otherwise leave is called at its end.
	Enter(net.Addr) (leave func(), err error)
	// TimedOut is told of a connection that opened no stream.
	TimedOut()
	// TooManyStreams is told of a connection that QUIC ended for that.
	TooManyStreams()
}

// A Listener serves QUIC and WebTransport on one socket, and WebSocket on the
// requests that it is handed.
type Listener struct {
	accepting *quic.Listener
	options   ListenOptions
	transport *quic.Transport
	web       *webtransport.Server
	ctx       context.Context
	stop      context.CancelFunc
	running   sync.WaitGroup
	stopping  sync.Mutex // keeps a WebSocket from joining running once Close waits for it
	sessions  sync.Map   // the open time-out of each HTTP/3 connection that has made no request
}

// Listen starts serving on a socket, which stays the caller's to close.
func Listen(socket net.PacketConn, o ListenOptions) (*Listener, error) {
	l := &Listener{options: o}
	l.transport = &quic.Transport{
		Conn: tune(socket, listeningPeers),
		// Only a packet over 42 bytes earns a stateless reset. This makes the shortest heartbeat one.
		ConnectionIDLength:  14,
		StatelessResetKey:   (*quic.StatelessResetKey)(o.ResetKey),
		VerifySourceAddress: func(net.Addr) bool { return o.Gate.Retry() },
		ConnContext: func(ctx context.Context, info *quic.ClientInfo) (context.Context, error) {
			if info.AddrVerified {
				if err := o.Gate.Handshake(info.RemoteAddr); err != nil {
					return nil, err
				}
			}
			if o.Queue == nil {
				return ctx, nil
			}
			return o.Queue(ctx, info.RemoteAddr)
		},
	}
	l.web = &webtransport.Server{
		CheckOrigin: o.AllowOrigin,
		// Safari refuses a server that offers sessions without these three limits.
		Config: &webtransport.Config{MaxIncomingStreams: int64(o.Streams), MaxIncomingUniStreams: int64(o.Streams), MaxIncomingData: connectionWindow},
		H3: &http3.Server{
			Handler:        http.HandlerFunc(l.upgrade),
			MaxHeaderBytes: 8 << 10,
			Logger:         slog.New(slog.DiscardHandler),
			ConnContext: func(ctx context.Context, q *quic.Conn) context.Context {
				return context.WithValue(ctx, connKey{}, q)
			},
		},
	}

	settings := quicConfig()
	settings.EnableStreamResetPartialDelivery, settings.RequireStreamCreditRelease = true, true
	settings.MaxIncomingStreams, settings.MaxIncomingUniStreams = int64(o.Streams), int64(o.Streams)
	settings.InitialStreamReceiveWindow, settings.MaxStreamReceiveWindow = streamWindow, streamWindow
	settings.InitialConnectionReceiveWindow, settings.MaxConnectionReceiveWindow = connectionWindow, connectionWindow
	listener, err := l.transport.Listen(&tls.Config{
		NextProtos:             []string{ALPN, http3.NextProtoH3},
		GetCertificate:         func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return o.Certificate(), nil },
		SessionTicketsDisabled: true,
		GetConfigForClient: func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
			if o.BeforeKeys == nil {
				return nil, nil
			}
			return nil, o.BeforeKeys(hello)
		},
	}, settings)
	if err != nil {
		return nil, err
	}
	l.accepting = listener
	l.ctx, l.stop = context.WithCancel(context.Background())
	l.running.Go(func() {
		for {
			q, err := listener.Accept(l.ctx)
			if err != nil {
				return
			}
			l.running.Go(func() { l.serve(q) })
		}
	})
	return l, nil
}

// StopAccepting begins no more handshakes. A client that is left in the middle
// of one waits for seconds, where one that gets no answer soon asks again.
func (l *Listener) StopAccepting() { _ = l.accepting.Close() }

// farewell is how long a last message has to arrive when the listener closes.
const farewell = 500 * time.Millisecond

// Close ends every connection that has not ended by itself within a moment,
// and waits for Serve to return for each.
func (l *Listener) Close() {
	l.stopping.Lock()
	l.stop()
	l.stopping.Unlock()
	l.running.Wait()
	_ = l.web.Close()
	_ = l.transport.Close()
}

func (l *Listener) closeAtStop(c carrier) (cancel func() bool) {
	return context.AfterFunc(l.ctx, func() {
		select {
		case <-c.Context().Done():
		case <-time.After(farewell):
			c.close(codeOther, "the server has stopped")
		}
	})
}

type connKey struct{}

func (l *Listener) serve(q *quic.Conn) {
	reason := ""
	defer func() {
		_ = q.CloseWithError(codeOther, reason)
		if e, ok := errors.AsType[*quic.TransportError](context.Cause(q.Context())); ok && e.ErrorCode == quic.StreamLimitError {
			l.options.Gate.TooManyStreams()
		}
	}()
	leave, err := l.options.Gate.Enter(q.RemoteAddr())
	if err != nil {
		reason = err.Error()
		return
	}
	defer leave()
	defer l.closeAtStop(&quicCarrier{Conn: q})()
	opened := time.AfterFunc(l.options.OpenTimeout, func() {
		l.options.Gate.TimedOut()
		_ = q.CloseWithError(codeOther, "no hello in time")
	})
	defer opened.Stop()

	if q.ConnectionState().TLS.NegotiatedProtocol != ALPN {
		l.sessions.Store(q, opened)
		defer l.sessions.Delete(q)
		_ = l.web.ServeQUICConn(q)
	} else if stream, err := q.AcceptStream(q.Context()); err == nil && opened.Stop() {
		l.options.Serve(newConn(&quicCarrier{Conn: q}, stream))
	}
}

// upgrade turns a request for /play into the connection's one session.
func (l *Listener) upgrade(w http.ResponseWriter, r *http.Request) {
	q := r.Context().Value(connKey{}).(*quic.Conn)
	opened, first := l.sessions.LoadAndDelete(q)
	if !first || r.URL.Path != "/play" {
		http.NotFound(w, r)
		return
	}
	session, err := l.web.Upgrade(w, r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	defer func() { _ = q.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "") }()
	if stream, err := session.AcceptStream(q.Context()); err == nil && opened.(*time.Timer).Stop() {
		l.options.Serve(newConn(&quicCarrier{Conn: q, session: session}, stream))
	}
}
