package directory_test

import (
	"context"
	"net/url"
	"strings"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

// clusterBroker starts one server of a NATS cluster, which finds the rest through a seed.
func clusterBroker(t *testing.T, name string, seed *broker) *broker {
	return bareBroker(t, func(o *natsserver.Options) {
		o.ServerName = name
		o.Cluster = natsserver.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: natsserver.RANDOM_PORT}
		// JetStream demands a route, and counts those that it is given as members.
		nobody := bareBroker(t).cable()
		nobody.cut(true)
		address := nobody.Addr().String()
		if seed != nil {
			address = seed.server.ClusterAddr().String()
		}
		o.Routes = []*url.URL{{Scheme: "nats", Host: address}}
	})
}

func TestANATSWithNoLeaderIsWaitedForAndItsServersStandInForEachOther(t *testing.T) {
	t.Parallel()
	first := clusterBroker(t, "first", nil)
	early := newPeer()
	if err := early.join(t, directory.Access{URL: first.url()}); err != nil || early.up.Load() {
		t.Fatalf("with no leader: %v", err)
	}
	second, third := clusterBroker(t, "second", first), clusterBroker(t, "third", first)
	until(t, "the node is registered", early.up.Load)
	early.Close()

	// The first node may have come before the third server.
	js := second.jetStream()
	until(t, "the bucket is deleted", func() bool { return js.DeleteKeyValue(context.Background(), "sortie") == nil })
	until(t, "all three have joined", func() bool {
		return len(first.server.JetStreamClusterPeers())+len(second.server.JetStreamClusterPeers())+len(third.server.JetStreamClusterPeers()) == 3
	})
	access := directory.Access{URL: first.url() + ", " + second.url() + "," + third.url()}
	a, b := newPeer(), newPeer()
	for _, p := range []*peer{a, b} {
		if err := p.join(t, access); err != nil {
			t.Fatal(err)
		}
	}
	a.wantClaim(t, "ALPHA", a.address)
	first.stop()
	b.wantClaim(t, "BETA", b.address)
	a.wantFind(t, "BETA", b.address)
	until(t, "the list is read through another server", func() bool {
		nodes, _, _ := directory.List(context.Background(), access)
		return len(nodes) == 2
	})
	if strings.Contains(a.log.String(), "replicas") {
		t.Errorf("a warning with no cause:\n%s", &a.log)
	}
}

func TestAServerThatAnswersButIsOfNoUseIsPassedOver(t *testing.T) {
	t.Parallel()
	useless := bareBroker(t, func(o *natsserver.Options) { o.JetStream = false }).url()
	for range 4 { // the library would pick at random
		wantAccess(t, directory.Access{URL: useless + "," + startBroker(t, longLease).url()})
	}
}

func TestOneReplicaIsWarnedOfOnce(t *testing.T) {
	t.Parallel()
	p := bareBroker(t).peer()
	p.cable.cut(false)
	until(t, "the node registers again", func() bool { return strings.Count(p.log.String(), "registered in") > 1 })
	if n := strings.Count(p.log.String(), "fewer than three replicas"); n != 1 {
		t.Errorf("%d warnings in:\n%s", n, &p.log)
	}
}

func TestAnAccountThatDemandsASizeLimit(t *testing.T) {
	t.Parallel()
	for _, memory := range []int64{1 << 30, 10 << 20} {
		broker := bareBroker(t)
		limits := natsserver.JetStreamAccountLimits{MaxMemory: memory, MaxStore: -1, MaxStreams: -1, MaxConsumers: -1, MaxBytesRequired: true}
		if err := broker.server.GlobalAccount().UpdateJetStreamLimits(map[string]natsserver.JetStreamAccountLimits{"": limits}); err != nil {
			t.Fatal(err)
		}
		wantAccess(t, directory.Access{URL: broker.url()})
	}
}
