package server_test

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/webtransport-go"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// These tests use real ports on loopback.

func start(t *testing.T, config server.Config) *lab {
	t.Helper()
	s, err := server.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return &servertest.Lab{Server: s, T: t}
}

func get(t *testing.T, url, host string) (*http.Response, string) {
	t.Helper()
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	request.Host = host
	response, err := (&http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}).RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

func TestOnePortServesInfoThePageAndPlayers(t *testing.T) {
	l := start(t, server.Config{})
	_, port, _ := net.SplitHostPort(l.Addr())
	c, err := client.Dial(context.Background(), "localhost:"+port, client.Options{Room: "hush"})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	for _, scheme := range []string{"http://", "https://"} {
		response, body := get(t, scheme+l.Addr()+"/info", "localhost:"+port) //nolint:bodyclose // get has
		var info proto.Info
		if err := json.Unmarshal([]byte(body), &info); err != nil || info.Pin != l.Pin() || info.Address != l.Addr() || !info.SelfSigned {
			t.Errorf("%s/info gives %s", scheme, body)
		}
		if response.TLS != nil && transport.Pin(response.TLS.PeerCertificates[0].Raw) != l.Pin() {
			t.Error("HTTPS has another certificate")
		}
		for _, path := range []string{"/", "/info", "/rooms", "/metrics", "/debug/pprof/"} {
			response, body := get(t, scheme+l.Addr()+path, "") //nolint:bodyclose // get has
			if public := len(path) <= len("/info"); public != (response.StatusCode == http.StatusOK) || strings.Contains(body, "HUSH") {
				t.Errorf("%s gives %d", path, response.StatusCode)
			}
		}
	}
}

func TestAdminPort(t *testing.T) {
	l := start(t, server.Config{Admin: "127.0.0.1:0"})
	c, err := client.Dial(context.Background(), l.Addr(), client.Options{Room: "hush"})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	for _, c := range [][3]string{
		{"/healthz", "", "ok"},
		{"/readyz", "localhost", "ready"},
		{"/metrics", "", "\nsortie_players 1\n"},
		{"/metrics", "", "\nsortie_rooms 1\n"},
		{"/rooms", "", `{"code":"HUSH","public":false,"lockstep":false,"mode":"lobby"`},
		{"/debug/pprof/goroutine?debug=1", "", "goroutine profile"},
		{"/debug/pprof/cmdline", "", "Unknown profile"},
		{"/rooms", "rebound.example", "by its IP address"},
	} {
		if _, body := get(t, "http://"+l.AdminAddr()+c[0], c[1]); !strings.Contains(body, c[2]) { //nolint:bodyclose // get has
			t.Errorf("%s lacks %q: %.200s", c[0], c[2], body)
		}
	}
}

func TestSilentHTTPClientIsDroppedAndCounted(t *testing.T) {
	l := start(t, server.Config{Limits: server.Limits{HTTPTimeout: 20 * time.Millisecond}})
	for i, sent := range []string{"", "GET / HTTP/1.1\r\n", "\x16"} {
		conn, err := net.Dial("tcp", l.Addr())
		if err != nil {
			t.Fatal(err)
		}
		_, _ = conn.Write([]byte(sent))
		_, _ = io.ReadAll(conn)
		_ = conn.Close()
		if n := l.Metric(`refusals_total{reason="http-timeout"}`); n != float64(i+1) {
			t.Errorf("after %q the count is %v", sent, n)
		}
	}
}

func TestWebTransportChecksOriginsAndGivesUpSeats(t *testing.T) {
	l := start(t, server.Config{AllowOrigins: []string{"https://studio.example"}})
	for origin, allowed := range map[string]bool{"http://" + l.Addr(): true, "https://studio.example": true, "https://other.example": false, "http://127.0.0.1:1": false} {
		dialer := &webtransport.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
		_, session, err := dialer.Dial(context.Background(), "https://"+l.Addr()+"/play", http.Header{"Origin": {origin}}) //nolint:bodyclose // the session is its body
		if allowed != (err == nil) {
			t.Fatalf("%s: %v", origin, err)
		}
		if allowed {
			stream, _ := session.OpenStreamSync(context.Background())
			hello := proto.Marshal(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion})
			_, _ = stream.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(hello))), hello...))
			if _, err := session.ReceiveDatagram(context.Background()); err != nil || l.Metric("players") != 1 {
				t.Fatalf("%s got no seat: %v", origin, err)
			}
			_ = session.CloseWithError(1, "")
			l.Until("the seat is free", func() bool { return l.Metric("players") == 0 })
		}
		_ = dialer.Close()
	}
	if n := l.Metric(`refusals_total{reason="origin"}`); n != 2 {
		t.Errorf("%v origins were refused", n)
	}
}

func TestBadConfigGetsOneLineThatSaysWhatToDo(t *testing.T) {
	taken := start(t, server.Config{}).Addr()
	for want, config := range map[string]server.Config{
		"choose another port with --listen": {Listen: taken},
		"choose another port with --admin":  {Admin: taken},
		"as HOST:PORT":                      {Listen: "4242"},
		"readable PEM files":                {CertFile: "none", KeyFile: "none"},
		"is not an origin":                  {AllowOrigins: []string{"example.com"}},
		"needs 32":                          {JoinKey: []byte("short")},
		"Rooms cannot be negative":          {Limits: server.Limits{Rooms: -1}},
		"below 100 percent":                 {BadLink: server.BadLink{Loss: 1}},
	} {
		if _, err := server.Start(config); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
