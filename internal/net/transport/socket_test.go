package transport

import (
	"errors"
	"net"
	"os"
	"testing"
	"time"

	"golang.org/x/net/ipv4"
)

var loopback = &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}

func openUDP(t *testing.T) *net.UDPConn { return openUDPAt(t, "udp", loopback.String()) }

func openUDPAt(t *testing.T, network, address string) *net.UDPConn {
	t.Helper()
	socket, err := net.ListenPacket(network, address)
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("this machine cannot listen there:", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	_ = socket.SetDeadline(time.Now().Add(time.Minute))
	return socket.(*net.UDPConn)
}

// quicSocket is what quic-go calls.
type quicSocket interface {
	net.PacketConn
	ReadBatch([]ipv4.Message, int) (int, error)
	WriteMsgUDP(packet, oob []byte, to *net.UDPAddr) (n, oobn int, err error)
}

// eachSocket runs a test on the portable socket and on this system's fastest.
// Both remember one peer, so any two have the same hash.
func eachSocket(t *testing.T, test func(*testing.T, func(*net.UDPConn) quicSocket)) {
	t.Run("portable", func(t *testing.T) { test(t, func(u *net.UDPConn) quicSocket { return newPortableSocket(u, 1) }) })
	t.Run("fastest", func(t *testing.T) { test(t, func(u *net.UDPConn) quicSocket { return tune(u, 1).(quicSocket) }) })
}

func blankMessages() []ipv4.Message {
	messages := make([]ipv4.Message, 8)
	for i := range messages {
		messages[i] = ipv4.Message{Buffers: [][]byte{make([]byte, 8)}, OOB: make([]byte, 128)}
	}
	return messages
}

func TestSocketsTellSendersApartAndMakeNoGarbage(t *testing.T) {
	for _, address := range []string{"127.0.0.1:0", "[::1]:0"} {
		t.Run(address, func(t *testing.T) {
			eachSocket(t, func(t *testing.T, wrap func(*net.UDPConn) quicSocket) {
				server, peers := wrap(openUDPAt(t, "udp", address)), []*net.UDPConn{openUDPAt(t, "udp", address), openUDPAt(t, "udp", address)}
				to, messages := server.LocalAddr().(*net.UDPAddr).AddrPort(), blankMessages()
				sent, echoed := make([]byte, 3), make([]byte, 8)
				// echo has the peers take turns to send n packets, and expects each to get its own back.
				echo := func(n int, peers []*net.UDPConn) {
					for i := range n {
						sent[0] = byte(i)
						_, _ = peers[i%len(peers)].WriteToUDPAddrPort(sent[:1+i%3], to)
					}
					for left := n; left > 0; {
						got, err := server.ReadBatch(messages, 0)
						for _, m := range messages[:got] {
							_, _, failure := server.WriteMsgUDP(m.Buffers[0][:m.N], nil, m.Addr.(*net.UDPAddr))
							err = errors.Join(err, failure)
						}
						if err != nil {
							t.Fatal(err)
						}
						left -= got
					}
					for i := range n {
						if size, err := peers[i%len(peers)].Read(echoed); size != 1+i%3 || echoed[0] != byte(i) {
							t.Fatalf("packet %d came back as %v: %v", i, echoed[:size], err)
						}
					}
				}
				echo(21, peers)
				if n := testing.AllocsPerRun(100, func() { echo(1, peers[:1]) }); n != 0 {
					t.Errorf("%v allocations for a packet each way", n)
				}
			})
		})
	}
}

func TestSocketsReportErrors(t *testing.T) {
	eachSocket(t, func(t *testing.T, wrap func(*net.UDPConn) quicSocket) {
		s := wrap(openUDP(t))
		self := s.LocalAddr().(*net.UDPAddr)
		// quic-go looks for a system call's error by its type.
		_, _, err := s.WriteMsgUDP(make([]byte, 1<<16), nil, self)
		if _, ok := errors.AsType[*os.SyscallError](err); !ok {
			t.Errorf("too large a packet gives %v", err)
		}
		if _, _, err := s.WriteMsgUDP([]byte{1}, nil, &net.UDPAddr{IP: net.IPv6loopback, Port: self.Port}); err == nil {
			t.Error("an IPv4 socket sent to an IPv6 address")
		}
		_ = s.SetReadDeadline(time.Now())
		if _, err := s.ReadBatch(blankMessages(), 0); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("a deadline gives %v", err)
		}

		_ = s.SetReadDeadline(time.Time{})
		go s.Close()
		_, readErr := s.ReadBatch(blankMessages(), 0)
		_, _, writeErr := s.WriteMsgUDP([]byte{1}, nil, self)
		if !errors.Is(readErr, net.ErrClosed) || !errors.Is(writeErr, net.ErrClosed) {
			t.Errorf("a closed socket gives %v and %v", readErr, writeErr)
		}
	})
}
