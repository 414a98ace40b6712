package directory_test

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"sync"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A node that is meant to expire has the short lease. The others have the long
// one, which a busy machine does not make them miss.
const shortLease, longLease = 2 * time.Second, time.Minute

// A broker is a real NATS server, which a test can stop and start again.
type broker struct {
	t       testing.TB
	options natsserver.Options

	mu     sync.Mutex
	server *natsserver.Server
}

// startBroker starts one whose bucket has a lease.
func startBroker(t testing.TB, lease time.Duration) *broker {
	b := bareBroker(t)
	b.setBucket(lease, jetstream.MemoryStorage)
	return b
}

func bareBroker(t testing.TB, configure ...func(*natsserver.Options)) *broker {
	b := &broker{t: t, options: natsserver.Options{
		Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true,
	}}
	for _, f := range configure {
		f(&b.options)
	}
	b.start()
	t.Cleanup(b.stop)
	return b
}

func (b *broker) start() {
	options := b.options
	s := must(natsserver.NewServer(&options))
	if s.Start(); !s.ReadyForConnections(patience) {
		b.t.Fatal("NATS did not start")
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.server = s
}

func (b *broker) stop() {
	b.server.Shutdown()
	b.server.WaitForShutdown()
}

func (b *broker) url() string { return "nats://" + b.server.Addr().String() }

func (b *broker) jetStream() jetstream.JetStream {
	conn := must(nats.Connect(b.url(), nats.NoReconnect()))
	b.t.Cleanup(conn.Close)
	return must(jetstream.New(conn))
}

// setBucket sets the lease of the nodes that register from now on.
func (b *broker) setBucket(lease time.Duration, storage jetstream.StorageType) jetstream.KeyValue {
	return must(b.jetStream().CreateOrUpdateKeyValue(context.Background(), jetstream.KeyValueConfig{Bucket: "sortie", LimitMarkerTTL: lease, Storage: storage}))
}

// A cable is one node's way to a broker, wherever that listens now.
type cable struct {
	net.Listener
	broker *broker

	mu    sync.Mutex
	isCut bool
	conns []net.Conn
	// frozen is held to let nothing through while the connections stay open.
	frozen sync.RWMutex
}

func (b *broker) cable() *cable {
	c := &cable{Listener: must(net.Listen("tcp", "127.0.0.1:0")), broker: b}
	b.t.Cleanup(func() {
		_ = c.Close()
		c.cut(true)
	})
	go func() {
		for near, err := c.Accept(); err == nil; near, err = c.Accept() {
			c.connect(near)
		}
	}()
	return c
}

func (c *cable) url() string { return "nats://" + c.Addr().String() }

func (c *cable) connect(near net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.broker.mu.Lock()
	defer c.broker.mu.Unlock()
	if c.isCut || !c.broker.server.Running() {
		_ = near.Close()
		return
	}
	far, err := c.broker.server.InProcessConn()
	if err != nil {
		_ = near.Close()
		return
	}
	c.conns = append(c.conns, near, far)
	go c.carry(near, far)
	go c.carry(far, near)
}

func (c *cable) carry(to, from net.Conn) {
	_, _ = io.Copy(writerFunc(func(b []byte) (int, error) {
		c.frozen.RLock()
		c.frozen.RUnlock() //nolint:staticcheck // only to wait
		return to.Write(b)
	}), from)
	_ = to.Close()
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

func (c *cable) cut(cut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.isCut = cut
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.conns = nil
}

// A logbook keeps all that is logged.
type logbook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logbook) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(writerFunc(func(b []byte) (int, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.text.Write(b)
	}), &slog.HandlerOptions{Level: slog.LevelDebug}))
}

func (l *logbook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// patience is long, for a busy machine. Tests that pass do not wait it out.
const patience = 45 * time.Second

func until(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(5*time.Millisecond + time.Since(start)/10) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// must is for setting up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
