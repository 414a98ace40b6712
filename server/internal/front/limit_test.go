package front

import (
	"crypto/tls"
	"net"
	"net/netip"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/server/internal/metrics"
)

// callers is a listener whose connections claim to come from these addresses.
type callers struct {
	net.Listener
	from []string
}

type caller struct {
	net.Conn
	from string
}

func (c caller) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(c.from), 1))
}
func (caller) Close() error { return nil }

func (l *callers) Accept() (net.Conn, error) {
	if len(l.from) == 0 {
		return nil, net.ErrClosed
	}
	defer func() { l.from = l.from[1:] }()
	return caller{from: l.from[0]}, nil
}

func TestOneAddressCannotTakeEveryConnection(t *testing.T) {
	source := &callers{from: []string{"192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2", "2001:db8:1::1", "::1", "::1"}}
	l := Limit(source, 1, nil, metrics.New())
	var got []string
	var open []net.Conn
	for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
		got, open = append(got, conn.RemoteAddr().(*net.TCPAddr).IP.String()), append(open, conn)
	}
	if want := []string{"192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8:1::1", "::1", "::1"}; !slices.Equal(got, want) {
		t.Errorf("let in %v, want %v", got, want)
	}
	for _, conn := range append(open, open...) {
		_ = conn.Close()
	}
	if left := l.(*limited).open; len(left) != 0 {
		t.Errorf("still counted: %v", left)
	}
}

func TestAWebSocketNoLongerCountsAsHTTP(t *testing.T) {
	l := Limit(&callers{from: []string{"192.0.2.1", "192.0.2.1"}}, 1, nil, metrics.New())
	first, _ := l.Accept()
	unlimit(tls.Server(&peeked{Conn: first}, nil))
	if _, err := l.Accept(); err != nil || len(l.(*limited).places) != 1 {
		t.Errorf("a second connection gives %v, and %d places are taken", err, len(l.(*limited).places))
	}
}
