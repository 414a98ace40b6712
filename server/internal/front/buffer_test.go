//go:build unix

package front

import (
	"log/slog"
	"net"
	"strings"
	"testing"
)

func TestASmallBufferIsReported(t *testing.T) {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	if err := socket.SetReadBuffer(32 << 10); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	if checkBuffer(socket, slog.New(slog.NewTextHandler(&log, nil))); !strings.Contains(log.String(), "net.core.rmem_max") {
		t.Errorf("the log is %q", log.String())
	}
}
