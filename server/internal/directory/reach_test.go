package directory_test

import (
	"bytes"
	"crypto/x509"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/front/token"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// wantListed waits until "sortie nodes" has a row that matches.
func (b *broker) wantListed(row string) {
	b.t.Helper()
	until(b.t, "the list has "+row, func() bool {
		_, table, _ := sortie("nodes", "--nats", b.url())
		return regexp.MustCompile(`(?m)` + row).MatchString(table)
	})
}

func (n *node) logs(text string) {
	n.t.Helper()
	until(n.t, "the log has "+text, func() bool { return regexp.MustCompile(text).MatchString(n.log.String()) })
}

func TestASilentNodeAttractsNoRooms(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, longLease)
	bad := broker.node(server.Config{Advertise: servertest.SilentAddress(t)})
	a := broker.node(server.Config{})
	a.logs("news of a node")
	for i := range 10 {
		a.join(room(fmt.Sprint("room-", i)))
	}
	if len(a.rooms()) != 10 || len(bad.rooms()) != 0 || !a.shows("redirects_total 0") {
		t.Errorf("the rooms are %v and %v", a.rooms(), bad.rooms())
	}
}

// Another server's address fails a probe at once, where silence takes seconds.
func TestAWrongAddressIsShownAndRoutedAround(t *testing.T) {
	t.Parallel()
	cert, key := certificate(t) // one for all, so only a node's id tells it from another
	trusting := client.Options{Room: "ALPHA", RootCAs: x509.NewCertPool()}
	trusting.RootCAs.AppendCertsFromPEM(must(os.ReadFile(cert)))
	stranger := must(server.Start(server.Config{CertFile: cert, KeyFile: key}))
	defer stranger.Close()
	broker := startBroker(t, longLease)
	a := broker.node(server.Config{CertFile: cert, KeyFile: key})
	bad := broker.node(server.Config{CertFile: cert, KeyFile: key, Advertise: stranger.Addr()})

	a.logs("a node cannot be reached.*" + stranger.Addr() + ".*another server answers")
	bad.logs("the other nodes cannot reach this one")
	until(t, "the metrics show it", func() bool {
		return a.shows("unreachable_peers 1") && bad.shows("unreachable 1") && a.shows("unreachable 0")
	})
	broker.wantListed(stranger.Addr() + ` +unreachable +0/4000 +0/4000`)
	broker.wantListed(a.Addr() + ` +ready`)

	bad.join(trusting) // as by a name that all the nodes share
	a.join(trusting)
	a.wantPlayers("ALPHA", 2)
}

func TestAPlayerWhoseRedirectFailsIsSeatedElsewhere(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, longLease)
	a, b := broker.node(server.Config{}), broker.node(server.Config{})
	b.join(quick)
	a.hears(b, "players=1")
	a.join(quick)
	b.cable.cut(true) // so that it cannot say that it has gone
	_ = b.Close()
	a.join(quick)
	if len(a.rooms()) != 1 {
		t.Errorf("the rooms are %v", a.rooms())
	}
}

func TestNodesThatAreSetUpDifferentlyAreNamed(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, longLease)
	a, b, c := broker.nodes(server.Config{})
	key := bytes.Repeat([]byte("k"), token.MinKey)
	odd := broker.node(server.Config{JoinKey: key, Rules: must(game.NewRules(ecs.NewPlugin("extra", 1, func(*ecs.World) {})))})
	a.logs(`set up differently.*` + odd.Addr() + ` differs_in="plugins, join key"`)
	broker.wantListed(odd.Addr() + `.* join key, plugins +\S+$`)
	broker.wantListed(c.Addr() + `.* - +\S+$`)

	if err := b.SetRules(must(must(game.NewRules()).Tune([]byte("ship.health = 7")))); err != nil {
		t.Fatal(err)
	}
	a.logs(`set up differently.*` + b.Addr() + ` differs_in=tuning`)
	until(t, "the metric counts both", func() bool { return a.shows("differing_peers 2") })
	if n := strings.Count(a.log.String(), "set up differently"); n != 2 {
		t.Errorf("it was logged %d times", n)
	}
}

func TestASubjectHasOneSeatInTheWholeCluster(t *testing.T) {
	t.Parallel()
	key := bytes.Repeat([]byte("k"), token.MinKey)
	a, b, _ := startBroker(t, longLease).nodes(server.Config{JoinKey: key})
	pass := signedFor(key, "user 7")
	first := a.join(client.Options{Room: "ALPHA", Token: pass})
	second := b.join(client.Options{Token: pass})
	until(t, "the first is replaced", func() bool { return first.Err() != nil && second.Room().Code == "ALPHA" })
	b.join(client.Options{Room: "BETA", Token: signedFor(key, "user 8")})
	third := b.join(client.Options{Room: "BETA", Token: pass})
	until(t, "they have moved", func() bool { return second.Err() != nil && len(third.Room().Seats) == 2 })
}

func signedFor(key []byte, subject string) string {
	return must(token.Mint(key, token.Grant{Subject: subject}, time.Now().Add(time.Hour)))
}
