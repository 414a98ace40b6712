package transport

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// Each message of a WebSocket is binary, and its first byte says what the rest is.
const (
	laneStream   = 0 // the next bytes of the stream
	laneDatagram = 1
	laneAsking   = 2 // a datagram that asks for a receipt
	laneReceipt  = 3 // nothing
)

const (
	// webSocketCodes is added to a close code, to reach those that applications may use.
	webSocketCodes = 4000
	// chunkSize is the most that is read at once. It exceeds any datagram that
	// QUIC can carry, so that the reader sees one that is too large.
	chunkSize = 1500
	// maxWrite cuts up a large state, so that its reader hears something meanwhile.
	maxWrite = 16 << 10
	// maxRead bounds one message, though none is ever held whole.
	maxRead = 64 << 10
	// maxUnread is how many datagrams wait for the reader, as in QUIC. More are dropped.
	maxUnread = 128
)

// A webSocket is a carrier, and its stream.
type webSocket struct {
	*io.PipeReader
	socket   *websocket.Conn
	tcp      net.Conn
	ctx      context.Context
	end      context.CancelCauseFunc
	stream   *io.PipeWriter
	unread   chan []byte
	receipts receipts

	writing sync.Mutex
	message []byte

	closing sync.Once
	running sync.WaitGroup
}

func newWebSocket(socket *websocket.Conn, tcp net.Conn) *webSocket {
	w := &webSocket{socket: socket, tcp: tcp, unread: make(chan []byte, maxUnread), receipts: receipts{window: firstWindow}}
	w.ctx, w.end = context.WithCancelCause(context.Background())
	w.PipeReader, w.stream = io.Pipe()
	socket.SetReadLimit(maxRead)
	w.running.Go(w.read)
	return w
}

func (w *webSocket) Context() context.Context   { return w.ctx }
func (w *webSocket) RemoteAddr() net.Addr       { return w.tcp.RemoteAddr() }
func (w *webSocket) path() (time.Duration, int) { return w.receipts.path() }

func (w *webSocket) read() {
	idle := time.AfterFunc(idleTimeout, func() { w.close(codeOther, "silent for too long") })
	defer idle.Stop()
	for chunk := make([]byte, chunkSize); ; idle.Reset(idleTimeout) {
		if err := w.readMessage(chunk); err != nil {
			if websocket.CloseStatus(err) < 0 {
				// Unwrapped, since a cut in mid-frame must not pass for the peer's ending its stream there.
				err = errors.New(err.Error())
			}
			_ = w.stream.CloseWithError(err)
			w.close(codeOther, "")
			return
		}
	}
}

var errNotBinary = errors.New("a WebSocket message must be binary, and not empty")

func (w *webSocket) readMessage(chunk []byte) error {
	sort, message, err := w.socket.Reader(context.Background())
	if err != nil {
		return err
	}
	n, err := fill(message, chunk)
	if err != nil {
		return err
	}
	if sort != websocket.MessageBinary || n == 0 {
		w.close(codeOther, errNotBinary.Error())
		return errNotBinary
	}
	rest := io.Discard // of a datagram that is too large, or in a lane that is not known
	switch lane := chunk[0]; {
	case lane == laneStream && n > 1:
		rest = w.stream
		_, err = rest.Write(chunk[1:n])
	case lane == laneDatagram:
		w.deliver(chunk[1:n])
	case lane == laneAsking:
		w.deliver(chunk[1:n])
		err = w.write(laneReceipt, nil)
	case lane == laneReceipt && w.receipts.got(time.Now()):
	default:
		w.deliver(nil) // so that what is of no use counts towards the reader's limits
	}
	if err == nil && n == len(chunk) {
		_, err = io.CopyBuffer(rest, message, chunk)
	}
	return err
}

func (w *webSocket) deliver(datagram []byte) {
	select {
	case w.unread <- slices.Clone(datagram):
	default:
	}
}

// fill reads until chunk is full or the message ends. Unlike io.ReadFull, it
// tells that end from a connection that broke.
func fill(message io.Reader, chunk []byte) (n int, err error) {
	for n < len(chunk) && err == nil {
		var more int
		more, err = message.Read(chunk[n:])
		n += more
	}
	if err == io.EOF { // a wrapped one is the connection's
		err = nil
	}
	return n, err
}

func (w *webSocket) readDatagram() ([]byte, error) {
	select {
	case datagram := <-w.unread:
		return datagram, nil
	case <-w.ctx.Done():
		return nil, context.Cause(w.ctx)
	}
}

func (w *webSocket) write(lane byte, data []byte) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.message = append(append(w.message[:0], lane), data...)
	return w.socket.Write(context.Background(), websocket.MessageBinary, w.message)
}

// Write writes to the stream.
func (w *webSocket) Write(data []byte) (n int, err error) {
	for part := range slices.Chunk(data, maxWrite) {
		if err := w.write(laneStream, part); err != nil {
			return n, err
		}
		n += len(part)
	}
	return n, nil
}

func (w *webSocket) sendDatagram(datagram []byte) { _ = w.write(laneDatagram, datagram) }

func (w *webSocket) sendBatch(take func() [][]byte) {
	if arrival := w.receipts.overdue(time.Now()); arrival != nil {
		select {
		case <-arrival:
		case <-w.ctx.Done():
		}
	}
	datagrams := take()
	for i, datagram := range datagrams {
		lane := byte(laneDatagram)
		if w.receipts.sent(len(datagram), i == len(datagrams)-1, time.Now()) {
			lane = laneAsking
		}
		_ = w.write(lane, datagram) // the reader reports a broken connection
	}
}

// close returns at once. The peer has a moment to answer the closing handshake.
func (w *webSocket) close(code int, reason string) {
	w.closing.Do(func() {
		const maxReason = 123 // bytes, by RFC 6455
		reason = strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")
		w.running.Go(func() {
			defer time.AfterFunc(farewell, func() { _ = w.tcp.Close() }).Stop()
			_ = w.socket.Close(websocket.StatusCode(webSocketCodes+code), reason)
		})
		_ = w.stream.CloseWithError(net.ErrClosed)
		w.end(net.ErrClosed)
	})
}
