package soak_test

import (
	"net"
	"sync"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// The churn comes in by one node of three, and another is deaf at the address that it gives.
func TestAnUnreachableNodeOnLoopback(t *testing.T) {
	if *operations == 0 {
		t.Skip(`run by "make soak"`)
	}
	broker, err := natsserver.NewServer(&natsserver.Options{Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	if err != nil {
		t.Fatal(err)
	}
	broker.Start()
	t.Cleanup(broker.Shutdown)
	if !broker.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	start := func(advertise string) *servertest.Lab {
		// The visitors' work is this process's too, so its load says nothing.
		s, err := server.Start(server.Config{Game: endless, NoShedding: true, Limits: oneAddress, NATS: server.NATS{URL: broker.ClientURL()}, Advertise: advertise})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = s.Close() })
		return &servertest.Lab{Server: s, T: t}
	}
	deaf, entry, other := start(servertest.SilentAddress(t)), start(""), start("")

	open := func() (net.PacketConn, error) { return net.ListenPacket("udp", "127.0.0.1:0") }
	c := &churn{lab: entry, open: open, tally: map[string]int{}}
	var visitors sync.WaitGroup
	// On a slow machine, visitors who came regardless would starve the nodes, which then lose NATS.
	present := make(chan struct{}, *arrivals)
	for n := range *operations / 10 {
		present <- struct{}{}
		visitors.Go(func() {
			c.visit(n)
			<-present
		})
		time.Sleep(time.Second / time.Duration(*arrivals))
	}
	visitors.Wait()
	deaf.Until("the deaf node knows", func() bool { return deaf.Metric("unreachable") == 1 })
	joins := []float64{entry.Metric("joins_total"), other.Metric("joins_total"), deaf.Metric("joins_total")}
	t.Logf("%v; joins by node: %v", c.tally, joins)
	if c.tally["failed"] > c.tally["join"]/50 || joins[1] == 0 || joins[2] != 0 || entry.Metric("unreachable_peers") != 1 {
		t.Error("the deaf node was not routed around")
	}
}
