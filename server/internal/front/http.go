package front

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

// ServeHTTP serves a listener in the background, within limits, until stop is called.
func ServeHTTP(l net.Listener, handler http.Handler, timeout time.Duration, log *slog.Logger) (stop func()) {
	server := &http.Server{
		Handler: handler, MaxHeaderBytes: 16 << 10,
		ReadTimeout: timeout, WriteTimeout: timeout, IdleTimeout: timeout,
		ConnState: func(conn net.Conn, state http.ConnState) {
			if state == http.StateHijacked {
				unlimit(conn)
			}
		},
		HTTP2:    &http.HTTP2Config{MaxConcurrentStreams: 64, MaxReadFrameSize: 16 << 10, MaxReceiveBufferPerConnection: 64 << 10},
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
