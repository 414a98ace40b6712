package transport

import (
	"errors"
	"net"
	"testing"
	"time"
)

func TestAPoolSharesSocketsUntilTheirLastConnectionEnds(t *testing.T) {
	var sockets []*net.UDPConn
	take := func(p *Pool) func() {
		_, release, err := p.take(loopback, func(*net.UDPAddr) (net.PacketConn, error) {
			sockets = append(sockets, openUDP(t))
			return sockets[len(sockets)-1], nil
		})
		if err != nil {
			t.Fatal(err)
		}
		return release
	}
	wantOpen := func(want int) {
		t.Helper()
		open := 0
		for _, s := range sockets {
			if !errors.Is(s.SetWriteDeadline(time.Time{}), net.ErrClosed) {
				open++
			}
		}
		if open != want {
			t.Fatalf("%d sockets are open, want %d", open, want)
		}
	}

	crowd := new(Pool)
	first := take(crowd)
	var others []func()
	for range connsPerSocket {
		others = append(others, take(crowd))
	}
	wantOpen(2)
	for _, release := range others {
		release()
		release()
	}
	wantOpen(1)
	first()
	wantOpen(0)

	for i, release := range []func(){take(crowd), take(nil), take(nil)} {
		wantOpen(3 - i)
		release()
	}
}
