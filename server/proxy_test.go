package server_test

import (
	"crypto/tls"
	"encoding/binary"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
)

// These tests use real ports on loopback.

const codeAttempts = 3

// guess asks for a room that does not exist, by WebSocket from a loopback
// address, and returns the server's reason or the HTTP status.
func guess(t *testing.T, url, host, from string, header http.Header) string {
	t.Helper()
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	web := &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
	socket, response, err := websocket.Dial(t.Context(), url+"/play", &websocket.DialOptions{Host: host, HTTPHeader: header, HTTPClient: &http.Client{Transport: web}}) //nolint:bodyclose // the socket is its body
	if err != nil {
		if response == nil {
			t.Fatal(err)
		}
		return fmt.Sprint(response.StatusCode)
	}
	defer func() { _ = socket.CloseNow() }()
	hello := proto.Marshal(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion, Room: "GUESS", Existing: true})
	_ = socket.Write(t.Context(), websocket.MessageBinary, append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(hello))), hello...))
	_, answer, err := socket.Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	bye, _ := proto.NewDecoder().Decode(answer[5:]) // after the lane and the length
	return string(bye.(*proto.Bye).Code)
}

// wantLimit expects an address's guesses to be answered up to the limit, and no further.
func wantLimit(t *testing.T, guess func(n int) string) {
	t.Helper()
	for n := range codeAttempts + 1 {
		want := wire.ReasonNoRoom
		if n == codeAttempts {
			want = wire.ReasonTooMany
		}
		if got := guess(n); got != string(want) {
			t.Errorf("guess %d gets %s, want %s", n+1, got, want)
		}
	}
}

func TestAProxyThatIsNotTrustedLiftsNoLimit(t *testing.T) {
	for _, name := range []string{"X-Forwarded-For", "X-Says-Nothing"} {
		l := start(t, server.Config{Limits: server.Limits{CodeAttempts: codeAttempts}})
		wantLimit(t, func(n int) string {
			return guess(t, "ws://"+l.Addr(), "", "127.0.0.1", http.Header{name: {fmt.Sprint("192.0.2.", n)}})
		})
	}
}

func TestAForeignNameOnLoopbackGetsNothing(t *testing.T) {
	l := start(t, server.Config{Advertise: "play.example:4242", AllowOrigins: []string{"https://studio.example"}})
	for host, allowed := range map[string]bool{
		"rebound.example:4242": false, "localhost.rebound.example:4242": false, "127.0.0.1.rebound.example:4242": false,
		"LOCALHOST:4242": true, "game.localhost:4242": true, "[::1]:4242": true, "play.example:4242": true, "studio.example:4242": true,
	} {
		for _, scheme := range []string{"http://", "https://"} {
			header := http.Header{"Origin": {scheme + host}, "X-Forwarded-Host": {"localhost"}}
			if got := guess(t, scheme+l.Addr(), host, "127.0.0.1", header); (got != "403") != allowed {
				t.Errorf("a WebSocket to %s%s gets %s", scheme, host, got)
			}
			for _, path := range []string{"/", "/info"} {
				if response, _ := get(t, scheme+l.Addr()+path, host); (response.StatusCode == http.StatusOK) != allowed { //nolint:bodyclose // get has
					t.Errorf("%s%s%s gives %s", scheme, host, path, response.Status)
				}
			}
		}
	}
}

func TestTheManualsNginxKeepsEachPlayersAddress(t *testing.T) {
	data := t.TempDir()
	l := start(t, server.Config{
		DataDir: data, TrustedProxies: []string{"127.0.0.1"}, Advertise: "play.example.com:4242", Limits: server.Limits{CodeAttempts: codeAttempts},
	})
	proxy := "https://" + startNginx(t, l, data)
	const host = "play.example.com"
	for _, player := range []string{"127.0.0.2", "127.0.0.3"} {
		wantLimit(t, func(n int) string {
			claims := http.Header{"Origin": {"https://" + host}, "X-Forwarded-For": {fmt.Sprint("192.0.2.", n)}}
			return guess(t, proxy, host, player, claims)
		})
	}
	if got := guess(t, proxy, host, "127.0.0.4", http.Header{"Origin": {"https://other.example"}}); got != "403" {
		t.Errorf("another site's page gets %s", got)
	}
	if _, body := get(t, proxy+"/info", host); !strings.Contains(body, `"play.example.com:4242"`) { //nolint:bodyclose // get has
		t.Errorf("/info gives %s", body)
	}
	if response, _ := get(t, proxy+"/", host); response.StatusCode != http.StatusOK { //nolint:bodyclose // get has
		t.Errorf("the page gives %s", response.Status)
	}
}

// startNginx runs the manual's example in front of a server, and returns its address.
func startNginx(t *testing.T, l *lab, data string) string {
	t.Helper()
	program, err := exec.LookPath("nginx")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/nginx")
	}
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("SKIPPED: this test needs nginx")
	}
	manual, _ := os.ReadFile("../docs/access.md")
	example := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if example == nil || err != nil {
		t.Fatalf("no example in the manual, or no port: %v", err)
	}
	address, pem := free.Addr().String(), filepath.Join(data, "certificate.pem")
	_ = free.Close()
	site := strings.NewReplacer("listen 443", "listen "+address, "127.0.0.1:4242", l.Addr(),
		"/etc/ssl/fullchain.pem", pem, "/etc/ssl/privkey.pem", pem).Replace(string(example[1]))
	for _, kind := range strings.Fields("client_body proxy fastcgi uwsgi scgi") {
		site += kind + "_temp_path " + data + ";\n"
	}
	config := filepath.Join(data, "nginx.conf")
	if err := os.WriteFile(config, []byte("daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off;\n"+site+"}"), 0o600); err != nil {
		t.Fatal(err)
	}
	nginx := exec.CommandContext(t.Context(), program, "-p", data, "-c", config, "-e", "stderr")
	nginx.Stderr = t.Output()
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = nginx.Wait() })
	l.Until("nginx listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return address
}
