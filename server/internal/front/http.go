package front

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"github.com/sortie-engine/sortie/server/internal/metrics"
)

// maxHTTPConnections is how many TCP connections one port serves at once. More wait.
const maxHTTPConnections = 2048

// ServeHTTP serves a listener in the background, within limits, until stop is called.
func ServeHTTP(l net.Listener, handler http.Handler, timeout time.Duration, log *slog.Logger) (stop func()) {
	server := &http.Server{
		Handler: handler, MaxHeaderBytes: 16 << 10,
		ReadTimeout: timeout, WriteTimeout: timeout, IdleTimeout: timeout,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
	var running sync.WaitGroup
	running.Go(func() {
		if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
			log.Error("HTTP has stopped", "address", l.Addr().String(), "error", err)
		}
	})
	return func() {
		_ = server.Close()
		running.Wait()
	}
}

// Limit bounds a listener's connections, and counts those that run out of time.
func Limit(l net.Listener, m *metrics.Metrics) net.Listener {
	return &countingListener{netutil.LimitListener(l, maxHTTPConnections), m}
}

type countingListener struct {
	net.Listener
	metrics *metrics.Metrics
}

func (l *countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &countingConn{Conn: conn, metrics: l.metrics}, nil
}

// A countingConn counts a time-out that comes before its first answer: later
// ones are the ordinary end of an idle connection.
type countingConn struct {
	net.Conn
	metrics *metrics.Metrics
	settled sync.Once
}

func (c *countingConn) Write(b []byte) (int, error) {
	c.settled.Do(func() {})
	return c.Conn.Write(b)
}

func (c *countingConn) Read(b []byte) (int, error) {
	n, err := c.Conn.Read(b)
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		c.settled.Do(func() { c.metrics.Refuse(metrics.RefuseHTTP) })
	}
	return n, err
}
