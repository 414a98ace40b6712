package server_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/quic-go/quic-go"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/front/token"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// withBystander runs a test beside a player who must notice nothing of it.
func withBystander(t *testing.T, test func(*testing.T, *lab)) {
	withLab(t, server.Config{Game: invulnerable}, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		start := time.Now()
		test(t, l)
		time.Sleep(time.Second)
		if s := p.Stats(); s.Snapshots < int64(time.Since(start)/proto.Step)-1 || s.MissedCycles+s.Disconnects+s.Desyncs != 0 {
			t.Errorf("the bystander noticed: %+v", s)
		}
	})
}

func TestBadHelloIsRefusedWithAReason(t *testing.T) {
	hello := func(h proto.Hello) []byte { h.MinVersion, h.MaxVersion = 1, 9; return proto.Marshal(&h) }
	withBystander(t, func(_ *testing.T, l *lab) {
		for _, c := range []struct {
			message []byte
			want    wire.Reason
		}{
			{proto.Marshal(&proto.Hello{MinVersion: 1, MaxVersion: 1}), wire.ReasonVersion},
			{proto.Marshal(&proto.Hello{MinVersion: 7, MaxVersion: 9}), wire.ReasonVersion},
			{[]byte{0x94, 0, 7, 9, 0x80}, wire.ReasonVersion}, // a later version's hello need not parse
			{nil, wire.ReasonMalformed},
			{[]byte("GET / HTTP/1.1"), wire.ReasonMalformed},
			{[]byte{0xdd, 0xff, 0xff, 0xff, 0xff}, wire.ReasonMalformed},
			{proto.Marshal(&proto.Ready{}), wire.ReasonMalformed},
			{hello(proto.Hello{Skin: 7}), wire.ReasonMalformed},
			{hello(proto.Hello{Name: strings.Repeat("x", 5000)}), wire.ReasonTooLarge},
			{hello(proto.Hello{Name: strings.Repeat("x", 25)}), wire.ReasonBadName},
			{hello(proto.Hello{Name: "a\x00b"}), wire.ReasonBadName},
			{hello(proto.Hello{Room: "../../etc"}), wire.ReasonBadRoom},
		} {
			raw := l.Connect()
			raw.Send(c.message)
			raw.ExpectBye(c.want)
		}
	})
}

func TestBadMessagesCostOnlyTheirSender(t *testing.T) {
	withBystander(t, func(t *testing.T, l *lab) {
		raw, _ := l.Hello(proto.Hello{Room: "test"})
		raw.Post([]byte{0x99, 9}, bytes.Repeat([]byte{0x91}, 1000), make([]byte, proto.MaxDatagram+1), []byte{0x92, 100, 0x80})
		raw.Send([]byte{0x93, 100, 0x81, 1, 2, 0xc0}) // a later version's message
		raw.Say(&proto.Say{Text: "still here"})
		servertest.Expect[*proto.Said](raw)
		for reason, want := range map[string]float64{"malformed": 2, "too-large": 1, "unknown": 2} {
			if got := l.Metric(`drops_total{reason="` + reason + `"}`); got != want {
				t.Errorf("%v drops as %s, want %v", got, reason, want)
			}
		}
		raw.Send([]byte{0x92, 1, 0xa1, 'x'})
		raw.ExpectBye(wire.ReasonMalformed)
		if l.Metric("players") != 1 {
			t.Error("the seat of a refused client is held")
		}
	})
}

func TestFloodCostsOnlyItsSender(t *testing.T) {
	withBystander(t, func(_ *testing.T, l *lab) {
		datagrams, _ := l.Hello(proto.Hello{Room: "test"})
		for i := range 3000 {
			datagrams.Post(proto.Marshal(&proto.Input{Match: 1, Held: wire.Input{Keys: wire.Keys(i)}, Seq: uint16(i)}))
			time.Sleep(500 * time.Microsecond)
		}
		datagrams.ExpectBye(wire.ReasonFlood)
		stream, _ := l.Hello(proto.Hello{Room: "test"})
		for range 300 {
			stream.Say(&proto.Resync{})
		}
		stream.ExpectBye(wire.ReasonFlood)
	})
}

func TestClientThatDoesNotReadIsDropped(t *testing.T) {
	withLab(t, server.Config{Limits: server.Limits{MessageRate: 100_000}}, func(t *testing.T, l *lab) {
		raw, _ := l.Hello(proto.Hello{})
		for i := range 60_000 { // each earns a notice
			if raw.Say(&proto.Skin{Skin: 9}); i%1000 == 0 {
				time.Sleep(10 * time.Millisecond)
			}
		}
		l.Until("it is dropped", func() bool { return l.Metric("connections") == 0 })
		if l.Metric(`refusals_total{reason="slow"}`) != 1 {
			t.Error("it was not dropped as slow")
		}
	})
}

func TestRoomPlayerAndSpectatorLimits(t *testing.T) {
	withLab(t, server.Config{Limits: server.Limits{Rooms: 1, Players: 2, Spectators: 1}}, func(_ *testing.T, l *lab) {
		first, watch := l.Join(good, inRoom), client.Options{Room: "test", Spectate: true}
		refuse(l, client.Options{Room: "other"}, wire.ReasonServerFull)
		l.Join(good, inRoom)
		refuse(l, inRoom, wire.ReasonServerFull)
		l.Join(good, watch)
		refuse(l, watch, wire.ReasonServerFull)
		_ = first.Close()
		time.Sleep(time.Second)
		l.Join(good, inRoom)
	})
}

func TestLimitsOfOneAddress(t *testing.T) {
	withLab(t, server.Config{Limits: server.Limits{ConnectionsPerAddress: 2, CodeAttempts: 3}}, func(t *testing.T, l *lab) {
		crowded, guessing := l.Network.Host(good), l.Network.Host(good)
		for i, want := range []wire.Reason{"", "", wire.ReasonTooMany} {
			if _, err := l.Dial(crowded, client.Options{}); servertest.Reason(err) != want {
				t.Errorf("connection %d: %v", i+1, err)
			}
		}
		guess := func(want wire.Reason) {
			t.Helper()
			_, err := l.Dial(guessing, client.Options{Room: "guess", Spectate: true})
			wantReason(t, err, want)
			time.Sleep(100 * time.Millisecond)
		}
		for range 3 {
			guess(wire.ReasonNoRoom)
		}
		guess(wire.ReasonTooMany)
		time.Sleep(20 * time.Second)
		guess(wire.ReasonNoRoom)
	})
}

func TestHandshakesUnderPressureProveTheirAddress(t *testing.T) {
	withLab(t, server.Config{Limits: server.Limits{HandshakeRate: 1, ConnectionsPerAddress: 1}}, func(t *testing.T, l *lab) {
		pushy := l.Network.Host(good)
		for range 6 {
			if p, err := l.Dial(pushy, client.Options{}); err == nil {
				_ = p.Close()
			}
			time.Sleep(20 * time.Millisecond)
		}
		l.Join(good, client.Options{})
		if l.Metric("retries_total") < 5 || l.Metric(`refusals_total{reason="handshake-rate"}`) == 0 {
			t.Errorf("%v retries, and no handshake refused", l.Metric("retries_total"))
		}
	})
}

func TestStreamsAndTimeToSayHelloAreLimited(t *testing.T) {
	withLab(t, server.Config{Limits: server.Limits{Streams: 3, HelloTimeout: time.Second}}, func(t *testing.T, l *lab) {
		socket, _ := l.Network.Host(good).ListenPacket()
		defer socket.Close()
		address, _ := net.ResolveUDPAddr("udp", l.Addr())
		q, err := quic.Dial(context.Background(), socket, address, &tls.Config{InsecureSkipVerify: true, NextProtos: []string{transport.ALPN}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 4 {
			stream, err := q.OpenStream()
			if (err == nil) != (i < 3) {
				t.Fatalf("stream %d: %v", i+1, err)
			} else if i == 0 {
				_, _ = stream.Write([]byte{0, 0}) // half of a length
			}
		}
		<-q.Context().Done()
		if cause := context.Cause(q.Context()); !strings.Contains(cause.Error(), "no hello within 1s") || l.Metric(`refusals_total{reason="timeout"}`) != 1 {
			t.Errorf("the connection ended with %v", cause)
		}
	})
}

func TestJoinTokens(t *testing.T) {
	key := []byte(strings.Repeat("k", 32))
	withLab(t, server.Config{JoinKey: key}, func(t *testing.T, l *lab) {
		soon := time.Now().Add(time.Minute)
		sign := func(method jwt.SigningMethod, key any, claims jwt.MapClaims) string {
			signed, err := jwt.NewWithClaims(method, claims).SignedString(key)
			if err != nil {
				t.Fatal(err)
			}
			return signed
		}
		claims := jwt.MapClaims{"sub": "7", "name": "Ace", "exp": soon.Unix()}
		forRoom, _ := token.Mint(key, token.Grant{Name: "Bee", Room: "finals"}, soon)
		for _, wrong := range []string{
			"", "junk", forRoom,
			sign(jwt.SigningMethodHS256, []byte("another key"), claims),
			sign(jwt.SigningMethodHS512, key, claims),
			sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, claims),
			sign(jwt.SigningMethodHS256, key, jwt.MapClaims{"sub": "Ace"}),
			sign(jwt.SigningMethodHS256, key, jwt.MapClaims{"exp": soon.Unix()}),
		} {
			refuse(l, client.Options{Room: "test", Token: wrong}, wire.ReasonToken)
		}
		ace := l.Join(good, client.Options{Name: "Impostor", Room: "test", Token: sign(jwt.SigningMethodHS256, key, claims)})
		bee := l.Join(good, client.Options{Token: forRoom})
		if got := fmt.Sprint(ace.Room().Seats[0].Name, " ", bee.Room().Code); got != "Ace FINALS" {
			t.Errorf("the tokens gave %q", got)
		}

		time.Sleep(time.Minute)
		refuse(l, client.Options{Token: forRoom}, wire.ReasonToken)
		bee.Host.Unplug()
		time.Sleep(5 * time.Second)
		if bee.Err() != nil || l.Metric("resumes_total") != 1 {
			t.Errorf("resuming after the join token expired: %v", bee.Err())
		}
		if log := l.Log(); strings.Contains(log, "eyJ") || strings.Contains(log, string(key)) {
			t.Errorf("a secret is in the log:\n%s", log)
		}
	})
}
