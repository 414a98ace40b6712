package server_test

import (
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
)

// These tests use real ports on loopback.

func dialWebSocket(t *testing.T, l *lab) *transport.Conn {
	t.Helper()
	tcp, err := net.Dial("tcp", l.Addr())
	if err != nil {
		t.Fatal(err)
	}
	conn, err := transport.Dialer{Pin: l.Pin()}.DialWebSocket(t.Context(), tcp, l.Addr())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close("") })
	return conn
}

func await[M proto.Message](t *testing.T, conn *transport.Conn) M {
	t.Helper()
	for {
		data, err := conn.ReadMessage(proto.MaxServerMessage)
		if err != nil {
			t.Fatalf("waiting for a %T: %v", *new(M), err)
		}
		m, _ := proto.NewDecoder().Decode(data)
		if m, ok := m.(M); ok {
			return m
		}
	}
}

func TestWebSocketChecksOrigins(t *testing.T) {
	l := start(t, server.Config{AllowOrigins: []string{"https://studio.example"}})
	for origin, allowed := range map[string]bool{"http://" + l.Addr(): true, "https://studio.example": true, "https://other.example": false, "http://127.0.0.1:1": false} {
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}, HTTPClient: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}}
		socket, _, err := websocket.Dial(t.Context(), "ws://"+l.Addr()+"/play", options) //nolint:bodyclose // the socket is its body
		if allowed != (err == nil) {
			t.Fatalf("%s: %v", origin, err)
		}
		if allowed {
			_ = socket.CloseNow()
		}
	}
	if n := l.Metric(`refusals_total{reason="origin"}`); n != 2 {
		t.Errorf("%v origins were refused", n)
	}
}

func TestWebSocketMeetsTheSameLimits(t *testing.T) {
	hello := proto.Marshal(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion})
	l := start(t, server.Config{Limits: server.Limits{HelloTimeout: time.Second, MessageRate: 40}})
	var flooding sync.WaitGroup
	defer flooding.Wait()
	for reason, misbehave := range map[wire.Reason]func(*transport.Conn){
		wire.ReasonTimeout:   func(*transport.Conn) {},
		wire.ReasonTooLarge:  func(c *transport.Conn) { c.Send(make([]byte, 5000)) },
		wire.ReasonMalformed: func(c *transport.Conn) { c.Send([]byte{0xc1}) },
		wire.ReasonFlood: func(c *transport.Conn) {
			c.Send(hello)
			// Much of one burst may be lost in the reader's queue, before it is counted.
			flooding.Go(func() {
				for sent := 0; c.Context().Err() == nil && sent < 1_000_000; sent++ {
					c.Reply([]byte{0})
				}
			})
		},
	} {
		conn := dialWebSocket(t, l)
		misbehave(conn)
		if bye := await[*proto.Bye](t, conn); bye.Code != reason {
			t.Errorf("got %v, want %s", bye, reason)
		}
		conn.Close("")
	}
	l.Until("none is counted", func() bool { return l.Metric("connections") == 0 })
}

func TestWebSocketOutlastsTheHTTPTimeoutAndHearsTheServerStop(t *testing.T) {
	l := start(t, server.Config{Limits: server.Limits{HTTPTimeout: time.Second}})
	conn := dialWebSocket(t, l)
	conn.Send(proto.Marshal(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion}))
	await[*proto.Welcome](t, conn)
	time.AfterFunc(1200*time.Millisecond, func() { _ = l.Close() })
	if bye := await[*proto.Bye](t, conn); bye.Code != wire.ReasonDraining {
		t.Error(bye)
	}
}
