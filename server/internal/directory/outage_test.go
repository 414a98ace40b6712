package directory_test

import (
	"context"
	"strings"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
)

// awaitFree waits until a node finds no home for a code.
func (n *node) awaitFree(code string) {
	n.t.Helper()
	until(n.t, "the code is free", func() bool {
		bye, _ := n.greet(proto.Hello{Room: code, Spectate: true}).(*proto.Bye)
		return bye != nil && bye.Code == wire.ReasonNoRoom
	})
}

// emptyStore loses every stored room, whose code would otherwise lead to that room.
func (b *broker) emptyStore() {
	b.t.Helper()
	js := b.jetStream()
	until(b.t, "the store is empty", func() bool {
		stream, err := js.Stream(context.Background(), "SORTIE_STORE")
		return err == nil && stream.Purge(context.Background()) == nil
	})
}

func TestAKilledNodesCodeIsUsedAgain(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, shortLease)
	a := broker.node(server.Config{})
	a.join(room("ALPHA"))
	a.cable.cut(true) // so that it takes no leave
	_ = a.Close()

	broker.setBucket(longLease, jetstream.MemoryStorage)
	b, c := broker.node(server.Config{}), broker.node(server.Config{})
	broker.emptyStore()
	b.awaitFree("ALPHA")
	b.join(room("ALPHA"))
	c.join(room("ALPHA"))
	b.wantPlayers("ALPHA", 2)
}

func TestACutOffNodeFinishesItsMatchAndSendsNewcomersOn(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, shortLease)
	a := broker.node(server.Config{})
	veteran := a.join(room("ALPHA"))
	play(t, veteran)
	a.cable.cut(true)
	broker.setBucket(longLease, jetstream.MemoryStorage)
	b := broker.node(server.Config{})
	broker.emptyStore()
	b.awaitFree("ALPHA")
	b.join(room("ALPHA"))

	a.cable.cut(false)
	until(t, "the node learns of the new home", func() bool { return strings.Contains(a.log.String(), "new home") })
	a.join(room("ALPHA"))
	a.wantPlayers("ALPHA", 1)
	b.wantPlayers("ALPHA", 2)
	wantRunning(t, veteran)
}

func TestADrainingNodeGetsNothing(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, longLease)
	a, b := broker.node(server.Config{}), broker.node(server.Config{})
	veteran := a.join(quick)
	code := veteran.Room().Code
	play(t, veteran)
	drained := make(chan error)
	go func() { drained <- a.Drain(context.Background()) }()
	a.hears(b, "")
	b.hears(a, "draining=true")

	// It has open seats, and soon the lighter load.
	for _, o := range []client.Options{quick, room("ALPHA"), room("BETA"), quick} {
		a.join(o)
		b.join(o)
	}
	b.join(quick)
	b.wantRefused(room(code), wire.ReasonDraining)
	if rooms := a.rooms(); len(rooms) != 1 || rooms[code] != 1 || len(b.rooms()) != 4 {
		t.Errorf("the draining node has %v, and the other %v", rooms, b.rooms())
	}
	if _, out, _ := sortie("nodes", "--nats", broker.url()); strings.Count(out, "draining") != 1 {
		t.Errorf("the nodes are:\n%s", out)
	}
	wantRunning(t, veteran)

	_ = veteran.Close()
	if err := <-drained; err != nil {
		t.Error(err)
	}
	b.awaitFree(code)
}

func TestANATSRestart(t *testing.T) {
	t.Parallel()
	for name, storage := range map[string]jetstream.StorageType{"wiped": jetstream.MemoryStorage, "kept": jetstream.FileStorage} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			broker := bareBroker(t)
			broker.setBucket(longLease, storage)
			a, b := broker.node(server.Config{}), broker.node(server.Config{})
			veteran := a.join(room("ALPHA"))
			play(t, veteran)

			a.hears(b, "")
			broker.stop()
			until(t, "the nodes notice", func() bool { return !a.up() && !b.up() })
			wantRunning(t, veteran)
			b.wantRefused(room("ALPHA"), wire.ReasonTryAgain)
			a.wantRefused(room("NEW"), wire.ReasonTryAgain)
			a.join(room("ALPHA"))
			meanwhile := b.join(quick).Room().Code

			broker.start()
			b.join(room("ALPHA"))
			a.join(room(meanwhile))
			a.wantPlayers("ALPHA", 3)
			b.wantPlayers(meanwhile, 2)
			a.join(room("NEW"))
			wantRunning(t, veteran)
		})
	}
}
