// Package servertest runs a real server and real clients on a simulated
// network. Use it inside synctest.Test, where time.Sleep takes no real time.
package servertest

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/internal/net/nettest"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/result"
)

// Links to put a client behind.
var (
	Good = transport.Link{RoundTrip: 10 * time.Millisecond}
	Bad  = transport.Link{RoundTrip: 150 * time.Millisecond, Jitter: 60 * time.Millisecond, Loss: 0.2, Duplicate: 0.05, MTU: 1280}
)

// A Lab is a server on a network of its own. It is closed when the test ends.
type Lab struct {
	*server.Server
	T       testing.TB
	Network *nettest.Network
	Host    *nettest.Host // the server's
	Config  server.Config

	killed *server.Server
	dead   *atomic.Bool // of the current server

	mu  sync.Mutex
	log bytes.Buffer
}

// Start starts a server. It sheds no load, since the processor's time says
// nothing of virtual time.
func Start(t testing.TB, config server.Config) *Lab {
	t.Helper()
	config.NoShedding = true
	return StartAsGiven(t, config)
}

// StartAsGiven is Start for tests of shedding.
func StartAsGiven(t testing.TB, config server.Config) *Lab {
	t.Helper()
	l := &Lab{T: t, Network: nettest.New(t), Config: config}
	l.Host = l.Network.Host(transport.Link{})
	l.Config.Logger = slog.New(slog.NewTextHandler(logWriter{l}, &slog.HandlerOptions{Level: slog.LevelDebug}))
	l.Restart()
	return l
}

// Kill has the server go without a word, and leaves its data folder as a killed
// process would: Config.DataDir is a copy from now on.
func (l *Lab) Kill() {
	l.T.Helper()
	l.Host.Unplug()
	l.dead.Store(true)
	if dir := l.Config.DataDir; dir != "" {
		synctest.Wait() // so that no write is under way
		l.Config.DataDir = l.T.TempDir()
		if err := os.CopyFS(l.Config.DataDir, os.DirFS(dir)); err != nil {
			l.T.Fatal(err)
		}
	}
	l.killed = l.Server
	go l.Close()
}

// Restart starts a new server at the same address. The old one is killed, if it still runs.
func (l *Lab) Restart() {
	l.T.Helper()
	if l.Server != l.killed {
		if _, state := l.Get("/readyz"); !strings.HasPrefix(state, "draining") {
			l.Kill()
		}
	}
	l.Config.PacketConn = l.Host.Reopen()
	config, dead := l.Config, new(atomic.Bool)
	if l.dead = dead; config.Results.Hook != nil {
		hook := config.Results.Hook
		config.Results.Hook = func(ctx context.Context, r result.Result) error {
			if dead.Load() { // a killed process tells nobody that its matches have stopped
				return nil
			}
			return hook(ctx, r)
		}
	}
	s, err := server.Start(config)
	if err != nil {
		l.T.Fatal(err)
	}
	l.Server = s
	l.T.Cleanup(func() {
		_ = s.Close()
		time.Sleep(time.Second) // packets on their way hold timers
	})
}

type logWriter struct{ *Lab }

func (w logWriter) Write(b []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.Write(b)
}

// Log returns all that the server has logged.
func (l *Lab) Log() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.log.String()
}

// Get asks the admin routes.
func (l *Lab) Get(path string) (status int, body string) {
	w := httptest.NewRecorder()
	l.AdminHandler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w.Code, w.Body.String()
}

// Metric returns a series by its name and labels as they are printed, without
// the prefix "sortie_"; or 0 if there is none.
func (l *Lab) Metric(series string) float64 {
	_, body := l.Get("/metrics")
	_, rest, _ := strings.Cut(body, "\nsortie_"+series+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// A Player is a client and the host that it is on.
type Player struct {
	*client.Client
	Host *nettest.Host
}

// Dial joins from a host, and closes the client when the test ends.
func (l *Lab) Dial(host *nettest.Host, o client.Options) (*Player, error) {
	o.ListenPacket = host.ListenPacket
	if o.Pin == "" {
		o.Pin = l.Pin()
	}
	if o.QueueLength == 0 {
		o.QueueLength = 1 << 16
	}
	c, err := client.Dial(context.Background(), l.Addr(), o)
	if err != nil {
		return nil, err
	}
	l.T.Cleanup(func() { _ = c.Close() })
	return &Player{c, host}, nil
}

// Join joins from a new host behind a link. On one that loses packets a
// handshake can time out, so there it tries again, as a player would.
func (l *Lab) Join(link transport.Link, o client.Options) *Player {
	l.T.Helper()
	host := l.Network.Host(link)
	for try := 0; ; try++ {
		p, err := l.Dial(host, o)
		if err == nil {
			return p
		}
		if link.Loss == 0 || Reason(err) != "" || try == 5 {
			l.T.Fatal(err)
		}
	}
}

// Play has the players say ready, and waits until each sees the match running.
func (l *Lab) Play(players ...*Player) {
	l.T.Helper()
	for _, p := range players {
		p.PrepareReady(true)
	}
	for _, p := range players {
		l.Until("the match runs", func() bool { return p.Mode() == wire.Playing })
	}
}

// Until waits for a condition, for up to two minutes of virtual time.
func (l *Lab) Until(what string, condition func() bool) {
	l.T.Helper()
	// A long wait asks less often, since a condition may read all the metrics.
	for began := time.Now(); !condition(); time.Sleep(max(10*time.Millisecond, time.Since(began)/100)) {
		if time.Since(began) > 2*time.Minute {
			l.T.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Reason returns the server's reason if err is a refusal.
func Reason(err error) wire.Reason {
	if refused, ok := errors.AsType[*client.RefusedError](err); ok {
		return refused.Reason
	}
	return ""
}

// Take empties a player's sensor queue, and returns the items of one type.
func Take[T any](p *Player) (items []T) {
	for data, ok := p.NextData(); ok; data, ok = p.NextData() {
		if item, ok := data.(T); ok {
			items = append(items, item)
		}
	}
	return items
}
