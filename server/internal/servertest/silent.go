package servertest

import (
	"net"
	"testing"
)

// SilentAddress returns a real port of loopback that takes UDP and never
// answers, as a node behind a firewall does.
func SilentAddress(t testing.TB) string {
	t.Helper()
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return socket.LocalAddr().String()
}
