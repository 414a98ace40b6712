// Package viewer shows a replay to browsers, by the "Replays" part of
// docs/protocol.md. Each connection has a playback of its own.
package viewer

import (
	"errors"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/front"
	"github.com/sortie-engine/sortie/server/internal/front/certs"
	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/replay"
)

// Limits on those who watch.
const (
	maxConnections = 16
	maxMessage     = 4096
	timeout        = 10 * time.Second // for a hello, or an HTTP request
)

// Options say what to show, and where.
type Options struct {
	Replay  *replay.Replay
	Plugins []ecs.Plugin
	Listen  string
	// Socket, if set, is served in place of Listen, with no page.
	Socket net.PacketConn
}

// A Viewer is an open port that shows one replay.
type Viewer struct {
	*front.Front
	options Options
}

// Start serves the page and the replay in the background.
func Start(o Options) (*Viewer, error) {
	if _, err := o.Replay.Play(o.Plugins...); err != nil {
		return nil, err
	}
	source, err := certs.Open("", "", "")
	if err != nil {
		return nil, err
	}
	v := &Viewer{options: o}
	if v.Front, err = front.Open(o.Listen, o.Socket); err != nil {
		return nil, err
	}
	err = v.Serve(front.Options{
		Certs: source, HTTPTimeout: timeout, Metrics: metrics.New(), Log: slog.New(slog.DiscardHandler),
		QUIC: transport.ListenOptions{Streams: 8, OpenTimeout: timeout, Gate: new(gate), Serve: v.serve},
	})
	if err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

func (v *Viewer) serve(conn *transport.Conn) {
	version, bye := readHello(conn)
	if bye == nil {
		bye = newShow(v.options, conn).run(version)
	}
	if bye != nil {
		conn.Finish(proto.Marshal(bye), bye.Text)
		<-conn.Context().Done()
	}
}

func readHello(conn *transport.Conn) (version int, bye *proto.Bye) {
	late := time.AfterFunc(timeout, func() { conn.Close("no hello in time") })
	defer late.Stop()
	data, _ := conn.ReadMessage(maxMessage) // what failed to arrive fails to decode
	m, err := proto.NewDecoder().Decode(data)
	hello, ok := m.(*proto.Hello)
	switch {
	case err != nil || !ok:
		return 0, proto.Byef(wire.ReasonMalformed, "the first message must be hello")
	case hello.Version() == 0:
		return 0, proto.Byef(wire.ReasonVersion, "this viewer speaks protocol versions %d to %d", proto.MinVersion, proto.MaxVersion)
	}
	return hello.Version(), nil
}

// A gate is a transport.Gate that only counts connections.
type gate struct{ open atomic.Int32 }

func (*gate) Retry() bool              { return true }
func (*gate) Handshake(net.Addr) error { return nil }
func (*gate) TimedOut()                {}
func (*gate) TooManyStreams()          {}

func (g *gate) Enter(net.Addr) (leave func(), err error) {
	leave = func() { g.open.Add(-1) }
	if g.open.Add(1) > maxConnections {
		leave()
		return nil, errors.New("too many are watching")
	}
	return leave, nil
}
