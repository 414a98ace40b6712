package transport

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	goleak.VerifyTestMain(m)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type openGate struct{}

func (openGate) Retry() bool                    { return false }
func (openGate) Handshake(net.Addr) error       { return nil }
func (openGate) Enter(net.Addr) (func(), error) { return func() {}, nil }
func (openGate) TimedOut()                      {}
func (openGate) TooManyStreams()                {}

type testServer struct {
	*Listener
	address *net.UDPAddr
	port    uint16
	pin     string
}

func listenOn(t *testing.T, socket net.PacketConn, serve func(*Conn)) testServer {
	public, key, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour)}
	der := must(x509.CreateCertificate(rand.Reader, template, template, public, key))
	l := must(Listen(socket, ListenOptions{
		Certificate: func() *tls.Certificate { return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key} },
		Streams:     8, OpenTimeout: time.Minute, Gate: openGate{}, Serve: serve,
		AllowOrigin: func(*http.Request) bool { return true },
	}))
	t.Cleanup(l.Close)
	address := socket.LocalAddr().(*net.UDPAddr)
	return testServer{l, address, uint16(address.Port), Pin(der)}
}

// echo sends each stream message back.
func echo(conn *Conn) {
	for message, err := conn.ReadMessage(1 << 20); err == nil; message, err = conn.ReadMessage(1 << 20) {
		conn.Send(message)
	}
}

func wantEcho(t *testing.T, conn *Conn) {
	t.Helper()
	conn.Send([]byte("hello"))
	if got, err := conn.ReadMessage(5); string(got) != "hello" {
		t.Fatalf("the echo is %q: %v", got, err)
	}
}

// By draft-ietf-webtrans-http3-14, a server that offers more than one session
// must also give the three limits. Safari is said to hold servers to that.
func TestWebTransportSettingsSuitSafari(t *testing.T) {
	server := listenOn(t, openUDP(t), echo)
	socket := &quic.Transport{Conn: openUDP(t)}
	defer socket.Close()
	q := must(socket.Dial(t.Context(), server.address, &tls.Config{InsecureSkipVerify: true, NextProtos: []string{http3.NextProtoH3}}, quicConfig()))
	defer func() { _ = q.CloseWithError(0, "") }()
	h3 := (&http3.Transport{EnableDatagrams: true}).NewClientConn(q)
	<-h3.ReceivedSettings()
	settings := h3.Settings()
	for name, id := range map[string]uint64{
		"WT_MAX_SESSIONS": 0x14e9cd29, "WT_INITIAL_MAX_DATA": 0x2b61, "WT_INITIAL_MAX_STREAMS_UNI": 0x2b64, "WT_INITIAL_MAX_STREAMS_BIDI": 0x2b65,
	} {
		if settings.Other[id] == 0 {
			t.Errorf("SETTINGS_%s is not sent", name)
		}
	}
	if !settings.EnableDatagrams || !settings.EnableExtendedConnect {
		t.Errorf("%+v", settings)
	}
}
