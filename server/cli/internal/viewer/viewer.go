// Package viewer shows a replay to browsers, by the "Replays" part of
// docs/protocol.md. Each connection has a playback of its own, and all seek by
// the key frames of one run ahead.
package viewer

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/internal/web"
	"github.com/sortie-engine/sortie/server/internal/front"
	"github.com/sortie-engine/sortie/server/internal/front/certs"
	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
	"github.com/sortie-engine/sortie/server/internal/room/session"
	"github.com/sortie-engine/sortie/server/replay"
)

// Limits on those who watch.
const (
	maxConnections = 16
	messageSize    = 4096
	messageRate    = 200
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
	limits  session.Limits
	frames  *replay.KeyFrames
	stop    func() // ends the run ahead
}

// Start serves the page and the replay in the background.
func Start(o Options) (*Viewer, error) {
	frames, err := o.Replay.KeyFrames(o.Plugins...)
	if err != nil {
		return nil, err
	}
	playback, err := frames.Toward(0, nil)
	if err != nil {
		return nil, err
	}
	rules := playback.World().Rules()
	source, err := certs.Open("", "", "")
	if err != nil {
		return nil, err
	}
	limits := session.Limits{MessageSize: messageSize, MessageRate: messageRate, Metrics: stats.Discard, Log: slog.New(slog.DiscardHandler)}
	v := &Viewer{options: o, limits: limits, frames: frames}
	if v.Front, err = front.Open(o.Listen, o.Socket); err != nil {
		return nil, err
	}
	v.stop = runAhead(frames)
	err = v.Serve(front.Options{
		Game:  func() web.Game { return rules },
		Certs: source, HTTPTimeout: timeout, Metrics: metrics.New(), Log: limits.Log,
		QUIC: transport.ListenOptions{Streams: 8, OpenTimeout: timeout, Gate: new(gate), Serve: v.serve},
	})
	if err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

// runAhead makes the key frames in the background. A fault that stops it is met
// again, and reported, by whoever watches that far.
func runAhead(frames *replay.KeyFrames) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = frames.Run(ctx)
	}()
	return func() {
		cancel()
		select {
		case <-done:
		case <-time.After(time.Second): // a system hangs
		}
	}
}

// Close closes the port, and ends the run ahead.
func (v *Viewer) Close() {
	v.Front.Close()
	v.stop()
}

func (v *Viewer) serve(conn *transport.Conn) {
	hello, err := v.limits.ReadHello(conn, timeout)
	if err == nil {
		newWatcher(v.options, v.frames, session.New(conn, v.limits, 0)).serve(hello)
	} else if bye, ok := errors.AsType[*proto.Bye](err); ok {
		v.limits.Refuse(conn, bye)
		<-conn.Context().Done()
	}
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
