package transport

import (
	"context"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/webtransport-go"
)

// ALPN is the protocol name of clients that speak plain QUIC.
const ALPN = "sortie"

// quicConfig returns the settings that both ends share.
func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams: true,
		// The default of 1,280 never gets through a VPN whose MTU is 1,280.
		InitialPacketSize:       1200,
		DisablePathMTUDiscovery: true,
		MaxIdleTimeout:          idleTimeout,
	}
}

// A quicCarrier is plain QUIC, or a WebTransport session that has the connection to itself.
type quicCarrier struct {
	*quic.Conn
	session *webtransport.Session

	// Only the end that dialled has these.
	dialled *quic.Stream
	release func() // frees the socket
}

func (q *quicCarrier) path() (roundTrip time.Duration, window int) {
	s := q.ConnectionStats()
	return s.SmoothedRTT, int(s.CongestionWindow)
}

func (q *quicCarrier) readDatagram() ([]byte, error) {
	if q.session != nil {
		return q.session.ReceiveDatagram(q.Context())
	}
	// Plain QUIC ends the wait by itself, and one channel less is faster.
	return q.ReceiveDatagram(context.Background())
}

// sendDatagram counts an error as a loss: the reader reports a broken connection.
func (q *quicCarrier) sendDatagram(datagram []byte) {
	if q.session != nil {
		_ = q.session.SendDatagram(datagram)
	} else {
		_ = q.SendDatagram(datagram)
	}
}

func (q *quicCarrier) sendBatch(take func() [][]byte) {
	for _, datagram := range take() {
		q.sendDatagram(datagram)
	}
	if q.dialled != nil {
		bundleAck(q.dialled)
	}
}

// bundleAck has QUIC put its pending acknowledgement in the packet of a datagram
// that was just queued, which saves the server a quarter of what it receives.
// quic-go does that only for stream data, so this offers some and allows none.
func bundleAck(stream *quic.Stream) {
	_, _ = stream.WriteWithLimit(offer, func(int) int { return 0 })
}

var offer = []byte{0}

func (q *quicCarrier) close(code int, reason string) {
	_ = q.CloseWithError(quic.ApplicationErrorCode(code), reason)
	if q.release != nil {
		q.release()
	}
}
