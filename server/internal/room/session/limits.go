package session

import (
	"errors"
	"io"
	"log/slog"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// Limits say what a peer may send, and where it is counted and logged.
type Limits struct {
	MessageSize int // bytes in a stream message
	MessageRate int // messages a second
	Metrics     stats.Sink
	Log         *slog.Logger
}

// Refuse ends any connection with a reason, and counts it.
func (l Limits) Refuse(conn Conn, bye *proto.Bye) {
	if conn.Finish(proto.Marshal(bye), bye.Text) {
		l.Metrics.Refuse(bye.Code)
		l.Log.Debug("refused", "address", conn.RemoteAddr().String(), "reason", bye.Code, "text", bye.Text)
	}
}

// ReadHello reads a connection's first message. If the peer is at fault the
// error is a *proto.Bye.
func (l Limits) ReadHello(conn Conn, timeout time.Duration) (*proto.Hello, error) {
	late := proto.Byef(wire.ReasonTimeout, "no hello within %v", timeout)
	timer := time.AfterFunc(timeout, func() { l.Refuse(conn, late) })
	m, err := l.read(conn, proto.NewDecoder())
	if !timer.Stop() {
		return nil, late
	}
	if err != nil {
		return nil, err
	}
	hello, ok := m.(*proto.Hello)
	switch {
	case !ok:
		return nil, proto.Byef(wire.ReasonMalformed, "the first message must be hello")
	case hello.Version() == 0:
		return nil, hello.VersionRefusal()
	}
	hello.Arrived = time.Now()
	return hello, nil
}

// read reads and decodes one stream message. If the peer is at fault the error
// is a *proto.Bye.
func (l Limits) read(conn Conn, decoder *proto.Decoder) (proto.Message, error) {
	data, err := conn.ReadMessage(l.MessageSize)
	if _, ok := errors.AsType[tooLarge](err); ok {
		return nil, proto.Byef(wire.ReasonTooLarge, "%v", err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, proto.Byef(wire.ReasonMalformed, "the stream ends inside a message")
	}
	if err != nil {
		return nil, err
	}
	l.Metrics.Count(stats.BytesReceived, len(data))
	m, err := decoder.Decode(data)
	if err != nil {
		return nil, proto.Byef(wire.ReasonMalformed, "%v", err)
	}
	return m, nil
}
