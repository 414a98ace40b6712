package client_test

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"net"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/sortie-engine/sortie/internal/net/nettest"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const ms = time.Millisecond

// A node is a server that does only what a test says, on links that take no time.
type node struct {
	address, pin string
	certificate  *x509.Certificate
	host         *nettest.Host
}

type openGate struct{}

func (openGate) Retry() bool                    { return false }
func (openGate) Handshake(net.Addr) error       { return nil }
func (openGate) Enter(net.Addr) (func(), error) { return func() {}, nil }
func (openGate) TimedOut()                      {}
func (openGate) TooManyStreams()                {}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func listen(t *testing.T, network *nettest.Network, serve func(*transport.Conn, *proto.Hello)) *node {
	host := network.Host(transport.Link{})
	socket := must(host.ListenPacket())
	public, key, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{socket.LocalAddr().(*net.UDPAddr).IP}}
	der := must(x509.CreateCertificate(rand.Reader, template, template, public, key))
	listener := must(transport.Listen(socket, transport.ListenOptions{
		Certificate: func() *tls.Certificate { return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key} },
		Streams:     3, OpenTimeout: time.Second, Gate: openGate{},
		Serve: func(conn *transport.Conn) {
			if data, err := conn.ReadMessage(1 << 10); err == nil {
				serve(conn, must(proto.NewDecoder().Decode(data)).(*proto.Hello))
				<-conn.Context().Done()
			}
		},
	}))
	t.Cleanup(func() {
		listener.Close()
		_ = socket.Close()
		time.Sleep(time.Second) // closed connections hold timers
	})
	return &node{socket.LocalAddr().String(), transport.Pin(der), must(x509.ParseCertificate(der)), host}
}

func dial(t *testing.T, network *nettest.Network, address string, o client.Options) (*client.Client, error) {
	o.ListenPacket = network.Host(transport.Link{}).ListenPacket
	c, err := client.Dial(context.Background(), address, o)
	if err == nil {
		t.Cleanup(func() { _ = c.Close() })
	}
	return c, err
}

func welcome(conn *transport.Conn, mode wire.Mode) {
	for _, m := range []proto.Message{
		&proto.Welcome{Version: 1, Room: "TEST", Player: 1, ResumeToken: "secret", Step: proto.Step, Hold: 5 * time.Second},
		&proto.Match{Number: 1, Catalogue: wire.Catalogue{Events: []string{wire.EventWave}}},
		&proto.State{Stamp: proto.Stamp{Match: 1, Mode: mode}},
		&proto.Room{Speed: 100},
	} {
		conn.Send(proto.Marshal(m))
	}
}

// A script is a client, and the server's end of its connection. Its times
// count from the join.
type script struct {
	*client.Client
	t     *testing.T
	conn  *transport.Conn
	start time.Time
	head  uint32 // of the log

	mu       sync.Mutex
	requests []arrival
	inputs   []arrival
}

type arrival struct {
	at      time.Duration
	message proto.Message
}

// play runs a test with a client that has just joined a room in some mode, at cycle 0.
func play(t *testing.T, mode wire.Mode, o client.Options, test func(*testing.T, *script)) {
	synctest.Test(t, func(t *testing.T) {
		s, network := &script{t: t}, nettest.New(t)
		n := listen(t, network, func(conn *transport.Conn, hello *proto.Hello) {
			if hello.ResumeToken == "" {
				s.conn = conn
				welcome(conn, mode)
				go s.record(&s.inputs, conn.ReadDatagram)
				s.record(&s.requests, func() ([]byte, error) { return conn.ReadMessage(1 << 10) })
			}
		})
		o.Pin, s.start = n.pin, time.Now()
		s.Client = must(dial(t, network, n.address, o))
		if time.Since(s.start) != 0 {
			t.Fatalf("joining took %v", time.Since(s.start))
		}
		s.data()
		test(t, s)
	})
}

func (s *script) record(to *[]arrival, read func() ([]byte, error)) {
	for data, err := read(); err == nil; data, err = read() {
		s.mu.Lock()
		*to = append(*to, arrival{time.Since(s.start), must(proto.NewDecoder().Decode(data))})
		s.mu.Unlock()
	}
}

// until lets time pass, and all that is due by then happen.
func (s *script) until(at time.Duration) *script {
	time.Sleep(time.Until(s.start.Add(at)))
	synctest.Wait()
	return s
}

// snapshot sends a cycle, with a wave event for each number.
func (s *script) snapshot(cycle uint32, mode wire.Mode, waves ...int64) {
	m := &proto.Snapshot{Stamp: proto.Stamp{Match: 1, Tick: 3 * cycle, Mode: mode}, Delta: proto.Delta{From: s.head, Span: uint32(len(waves))}}
	for i, wave := range waves {
		m.Events = append(m.Events, proto.Event{proto.EventOffset: int64(i + 1), proto.EventValue: wave})
	}
	s.head += m.Span
	s.conn.Reply(proto.Marshal(m))
	synctest.Wait()
}

func (s *script) say(m proto.Message) {
	s.conn.Send(proto.Marshal(m))
	synctest.Wait()
}

// keepPreparing refills the action buffer between each millisecond and the next.
func (s *script) keepPreparing() {
	go func() {
		for time.Sleep(ms / 2); s.Err() == nil; time.Sleep(ms) {
			s.PrepareReady(true)
		}
	}()
}

// wantSends expects the action buffer to have gone out at these times, and no others.
func (s *script) wantSends(want ...time.Duration) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	var got []time.Duration
	for _, r := range s.requests {
		got = append(got, r.at)
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("the buffer went out at %v, want %v", got, want)
	}
}

// A cycle stands for a view in what data returns; a forced one is negative.
type cycle int64

func (s *script) data() (items []client.Data) {
	for d, ok := s.NextData(); ok; d, ok = s.NextData() {
		if v, ok := d.(*client.View); ok && v.Forced {
			d = cycle(-v.Cycle)
		} else if ok {
			d = cycle(v.Cycle)
		}
		items = append(items, d)
	}
	return items
}

func (s *script) wantData(want ...client.Data) {
	s.t.Helper()
	if got := s.data(); !slices.Equal(got, want) {
		s.t.Errorf("the sensor queue holds\n%v, want\n%v", got, want)
	}
}
