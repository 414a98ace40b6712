package client_test

import (
	"crypto/x509"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/sortie-engine/sortie/internal/net/nettest"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestDialVerifiesTheServerAndItsOptions(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := nettest.New(t)
		n := listen(t, network, func(conn *transport.Conn, _ *proto.Hello) { welcome(conn, wire.Lobby) })
		trusting := x509.NewCertPool()
		trusting.AddCert(n.certificate)
		for _, c := range []struct {
			options client.Options
			want    string
		}{
			{client.Options{Pin: strings.ToUpper(n.pin)}, ""},
			{client.Options{RootCAs: trusting}, ""},
			{client.Options{RootCAs: x509.NewCertPool()}, "give its pin"},
			{client.Options{Pin: strings.Repeat("0", 64)}, "wrong pin: the server's certificate is " + n.pin},
			{client.Options{Pin: "abc"}, "64 hex digits"},
			{client.Options{Skin: 7}, "no skin 7"},
			{client.Options{Seed: 1 << 53}, "below 2^53"},
			{client.Options{Margin: -1}, "negative"},
		} {
			_, err := dial(t, network, n.address, c.options)
			wantError(t, err, c.want)
		}
		_, err := dial(t, network, "192.0.2.200:1", client.Options{Pin: n.pin}) // nobody on the simulated network
		wantError(t, err, "no answer")
	})
}

func TestRedirectsAreFollowedFourTimesAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := nettest.New(t)
		first := listen(t, network, func(conn *transport.Conn, hello *proto.Hello) {
			if hello.Name == "Ace" {
				welcome(conn, wire.Lobby)
			}
		})
		for _, want := range []string{"", "", "", "", "after 4 redirects"} {
			next := first
			first = listen(t, network, func(conn *transport.Conn, _ *proto.Hello) {
				conn.Send(proto.Marshal(&proto.Redirect{Address: next.address, Pin: next.pin}))
			})
			_, err := dial(t, network, first.address, client.Options{Name: "Ace", Pin: first.pin})
			wantError(t, err, want)
		}
	})
}

func TestBrokenServerEndsTheClient(t *testing.T) {
	play(t, wire.Lobby, waiting, func(t *testing.T, s *script) {
		s.conn.Send([]byte{0xc1})
		wantError(t, s.until(ms).Err(), "broke the protocol")
	})
}

func TestRedirectThatLeadsNowhereIsReportedToItsSender(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := nettest.New(t)
		door := listen(t, network, func(conn *transport.Conn, hello *proto.Hello) {
			if hello.Redirected && hello.Room == "" {
				welcome(conn, wire.Lobby)
			} else { // to nobody on the simulated network
				conn.Send(proto.Marshal(&proto.Redirect{Address: "192.0.2.200:1", Pin: strings.Repeat("0", 64)}))
			}
		})
		for room, want := range map[string]string{"": "", "THERE": "joining 192.0.2.200:1: no answer"} {
			_, err := dial(t, network, door.address, client.Options{Room: room, Pin: door.pin})
			wantError(t, err, want)
		}
	})
}

func TestPoolSharesASocket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := nettest.New(t)
		from := make(chan string, 2)
		n := listen(t, network, func(conn *transport.Conn, _ *proto.Hello) {
			from <- conn.RemoteAddr().String()
			welcome(conn, wire.Lobby)
		})
		var pool client.Pool
		options := client.Options{Pin: n.pin, ListenPacket: network.Host(transport.Link{}).ListenPacket}
		for range 2 {
			defer must(pool.Dial(t.Context(), n.address, options)).Close()
		}
		if a, b := <-from, <-from; a != b {
			t.Errorf("they came from %s and %s", a, b)
		}
	})
}

func TestAHelloThatGetsNoAnswerIsAnError(t *testing.T) {
	for _, serve := range []func(*transport.Conn, *proto.Hello){
		func(*transport.Conn, *proto.Hello) {},
		func(conn *transport.Conn, _ *proto.Hello) { conn.Close("") },
	} {
		synctest.Test(t, func(t *testing.T) {
			network := nettest.New(t)
			n := listen(t, network, serve)
			_, err := dial(t, network, n.address, client.Options{Pin: n.pin})
			wantError(t, err, "joining "+n.address)
		})
	}
}
