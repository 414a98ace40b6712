package front

import (
	"bufio"
	"bytes"
	"io"
	"log/slog"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

// A pipeListener hands out the connections that are sent to it.
type pipeListener chan net.Conn

func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }
func (l pipeListener) Close() error   { close(l); return nil }
func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func TestALargeFileArrivesOnASlowLine(t *testing.T) {
	const size, timeout, piece = 8 << 20, 10 * time.Second, 25_000
	track := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "track.ogg", time.Time{}, bytes.NewReader(make([]byte, size)))
	})
	for name, line := range map[string]struct {
		pause   time.Duration // after each piece
		arrives bool
	}{
		"2 Mbit/s":  {100 * time.Millisecond, true},
		"50 kbit/s": {4 * time.Second, true},
		"a trickle": {20 * time.Second, false},
		"stalled":   {61 * time.Second, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			l := make(pipeListener)
			defer ServeHTTP(l, paced(track, timeout), timeout, slog.New(slog.DiscardHandler))()
			client, server := net.Pipe()
			l <- server
			_, _ = io.WriteString(client, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
			response, err := http.ReadResponse(bufio.NewReader(client), nil)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			var got, n int64
			for ; err == nil; got += n {
				n, err = io.CopyN(io.Discard, response.Body, piece)
				time.Sleep(line.pause)
			}
			if (got == size) != line.arrives {
				t.Errorf("%s: %d bytes of %d came", name, got, size)
			}
		})
	}
}
