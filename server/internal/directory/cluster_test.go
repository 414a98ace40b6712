package directory_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quic-go/webtransport-go"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/cli"
	"github.com/sortie-engine/sortie/server/internal/front/token"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// It runs alone, because its handshakes would starve the tests with short leases.
func TestFiftyRacingJoinsMakeOneRoom(t *testing.T) {
	a, b, c := startBroker(t, longLease).nodes(server.Config{})
	var racers sync.WaitGroup
	var seated, full atomic.Int64
	for i := range 50 {
		racers.Go(func() {
			switch _, err := []*node{a, b, c}[i%3].try(room("race")); {
			case err == nil:
				seated.Add(1)
			case servertest.Reason(err) == wire.ReasonRoomFull:
				full.Add(1)
			default:
				t.Error(err)
			}
		})
	}
	racers.Wait()
	if rooms := len(a.rooms()) + len(b.rooms()) + len(c.rooms()); rooms != 1 || seated.Load() != 4 || full.Load() != 46 {
		t.Errorf("%d rooms, %d seated, %d told that it is full", rooms, seated.Load(), full.Load())
	}
}

// greet says hello on a connection of its own, and returns the answer.
func (n *node) greet(hello proto.Hello) (answer proto.Message) {
	until(n.t, "the directory answers", func() bool {
		answer = n.greetOnce(hello)
		bye, _ := answer.(*proto.Bye)
		return bye == nil || bye.Code != wire.ReasonTryAgain
	})
	return answer
}

func (n *node) greetOnce(hello proto.Hello) proto.Message {
	conn := must(transport.Dialer{Pin: n.Pin()}.Dial(context.Background(), n.Addr()))
	n.t.Cleanup(conn.Leave)
	hello.MinVersion, hello.MaxVersion = proto.MinVersion, proto.MaxVersion
	conn.Send(proto.Marshal(&hello))
	return must(proto.NewDecoder().Decode(must(conn.ReadMessage(proto.MaxServerMessage))))
}

func TestResumingAcrossARedirect(t *testing.T) {
	t.Parallel()
	a, b, _ := startBroker(t, longLease).nodes(server.Config{})
	seat := a.greet(proto.Hello{Room: "ALPHA"}).(*proto.Welcome)
	resume := proto.Hello{Room: "alpha", ResumeToken: seat.ResumeToken}
	if to, ok := b.greet(resume).(*proto.Redirect); !ok || *to != (proto.Redirect{Address: a.Addr(), Pin: a.Pin()}) || !b.shows("redirects_total 1") {
		t.Errorf("another node answers %+v", to)
	}
	resume.Redirected = true
	if again, ok := a.greet(resume).(*proto.Welcome); !ok || again.Player != seat.Player {
		t.Errorf("the home answers %+v", again)
	}
	for _, code := range []string{"GONE", ""} {
		if bye, ok := b.greet(proto.Hello{Room: code, ResumeToken: "x"}).(*proto.Bye); !ok || bye.Code != wire.ReasonResume {
			t.Errorf("for room %q the answer is %+v", code, bye)
		}
	}
}

func TestJoinTokensAcrossARedirect(t *testing.T) {
	t.Parallel()
	key := bytes.Repeat([]byte("k"), token.MinKey)
	a, b, _ := startBroker(t, longLease).nodes(server.Config{JoinKey: key})
	pass := func(name string) client.Options {
		return client.Options{Token: must(token.Mint(key, token.Grant{Name: name, Room: "finals"}, time.Now().Add(time.Hour)))}
	}
	a.join(pass("Ace"))
	b.wantRefused(room("FINALS"), wire.ReasonToken)
	b.join(pass("Bo"))
	a.wantPlayers("FINALS", 2)
	if !b.shows("redirects_total 1") {
		t.Error("only the holder of a token should learn where a room is")
	}
}

func TestACertificateFromACANeedsNoPin(t *testing.T) {
	t.Parallel()
	cert, key := certificate(t)
	a, b, _ := startBroker(t, longLease).nodes(server.Config{CertFile: cert, KeyFile: key})
	trusting := client.Options{Room: "ALPHA", RootCAs: x509.NewCertPool()}
	trusting.RootCAs.AppendCertsFromPEM(must(os.ReadFile(cert)))
	a.join(trusting)
	b.join(trusting)
	a.wantPlayers("ALPHA", 2)
	if to := b.greet(proto.Hello{Room: "ALPHA"}).(*proto.Redirect); to.Pin != "" {
		t.Errorf("the redirect has the pin %s", to.Pin)
	}
}

func TestThePageOfOneNodeMayConnectToAnother(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, longLease)
	a, b := broker.node(server.Config{}), broker.node(server.Config{})
	b.hears(a, "")
	page := must((&http.Transport{DisableKeepAlives: true}).RoundTrip(must(http.NewRequest(http.MethodGet, "http://"+a.Addr(), nil)))) //nolint:bodyclose // it is
	_ = page.Body.Close()
	if policy := page.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "connect-src 'self' https:") {
		t.Errorf("the page's policy is %s", policy)
	}

	_ = a.Close() // its page lives on
	for origin, allowed := range map[string]bool{"http://" + a.Addr(): true, "https://other.example": false, "http://127.0.0.1:1": false} {
		dialer := &webtransport.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
		_, session, err := dialer.Dial(context.Background(), "https://"+b.Addr()+"/play", http.Header{"Origin": {origin}}) //nolint:bodyclose // the session is its body
		if allowed != (err == nil) {
			t.Errorf("%s: error %v", origin, err)
		}
		if err == nil {
			_ = session.CloseWithError(1, "")
		}
		_ = dialer.Close()
	}
}

func TestARedirectNamesTheAdvertisedAddress(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, longLease)
	elsewhere := servertest.SilentAddress(t)
	a, b := broker.node(server.Config{Advertise: elsewhere}), broker.node(server.Config{})
	a.join(room("ALPHA"))
	if to := b.greet(proto.Hello{Room: "ALPHA"}).(*proto.Redirect); to.Address != elsewhere {
		t.Errorf("the redirect names %s", to.Address)
	}
	// As after a crash and a quick restart. A redirect would go round and round.
	broker.node(server.Config{Advertise: elsewhere}).wantRefused(room("ALPHA"), wire.ReasonTryAgain)

	for _, address := range []string{"host", ":4242", "0.0.0.0:4242", "[::]:4242", "host:0", "host:65536", "https://host:443"} {
		if _, err := server.Start(server.Config{Advertise: address}); err == nil || !strings.Contains(err.Error(), "--advertise") {
			t.Errorf("%s: error %v", address, err)
		}
	}
}

func TestQuickPlayAndSpectatorsFindAnotherNodesRoom(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, longLease)
	a, b, c := broker.nodes(server.Config{})
	b.wantRefused(client.Options{Spectate: true}, wire.ReasonNoRoom)
	b.wantRefused(client.Options{Spectate: true, Room: "ALPHA"}, wire.ReasonNoRoom)

	code := a.join(quick).Room().Code
	b.join(room(code)) // at once: a code is claimed before anyone is told it
	c.hears(a, "players=2")
	if agent := c.join(client.Options{Lockstep: true}); agent.Room().Code == code {
		t.Error("an agent was put in a real-time room")
	}
	for _, o := range []client.Options{quick, {Spectate: true}, {Spectate: true, Room: code}} {
		if got := c.join(o).Room().Code; got != code {
			t.Errorf("%+v is in room %s, want %s", o, got, code)
		}
	}
	a.wantPlayers(code, 3)
}

func TestAFullNodeSendsNewRoomsOn(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, longLease)
	small := server.Config{Limits: server.Limits{Rooms: 1}}
	a, b := broker.node(small), broker.node(small)
	a.join(room("FIRST"))
	a.hears(b, "")
	a.join(room("SECOND"))
	b.join(room("FIRST"))
	a.wantPlayers("FIRST", 2)
	b.wantPlayers("SECOND", 1)
	a.hears(b, "rooms=1")
	a.wantRefused(room("THIRD"), wire.ReasonServerFull)
	a.wantRefused(quick, wire.ReasonServerFull)
}

func sortie(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	return cli.Run(context.Background(), args, &out, &errs), out.String(), errs.String()
}

// It runs alone, for its handshakes.
func TestBotsSpreadAndNodesListsThem(t *testing.T) {
	broker := startBroker(t, longLease)
	if status, out, _ := sortie("nodes", "--nats", broker.url(), "--json"); status != 0 || out != "{\"nodes\":[]}\n" {
		t.Errorf("with no nodes: status %d, %q", status, out)
	}
	a, b, c := broker.nodes(server.Config{})
	a.hears(b, "")
	a.hears(c, "")
	var crowd sync.WaitGroup
	for range 24 {
		crowd.Go(func() { a.join(quick) })
	}
	crowd.Wait()
	if len(a.rooms()) == 0 || len(b.rooms()) == 0 || len(c.rooms()) == 0 {
		t.Errorf("the rooms are %v, %v and %v", a.rooms(), b.rooms(), c.rooms())
	}

	until(t, "nodes --json counts all the players", func() bool {
		var list struct{ Nodes []struct{ Players int } }
		_, out, _ := sortie("nodes", "--nats", broker.url(), "--json")
		return json.Unmarshal([]byte(out), &list) == nil && len(list.Nodes) == 3 &&
			list.Nodes[0].Players+list.Nodes[1].Players+list.Nodes[2].Players == 24
	})
	_, table, _ := sortie("nodes", "--nats", broker.url())
	_, row, _ := strings.Cut(table, b.Addr())
	if cells := strings.Fields(row); len(cells) < 3 || cells[0] != "ready" || cells[2] != fmt.Sprint(len(b.rooms()), "/4000") {
		t.Errorf("the table is:\n%s", table)
	}
}

func TestNodesExplainsItsFailures(t *testing.T) {
	t.Parallel()
	cable := startBroker(t, longLease).cable()
	cable.cut(true)
	for url, want := range map[string]int{"": 2, "ops:" + secret + "@host": 2, "nats://ops:" + secret + "@" + cable.Addr().String(): 1} {
		if status, _, errs := sortie("nodes", "--nats="+url); status != want || !strings.Contains(strings.ToLower(errs), "nats") || strings.Contains(errs, secret) {
			t.Errorf("%q: status %d, %q", url, status, errs)
		}
	}
}
