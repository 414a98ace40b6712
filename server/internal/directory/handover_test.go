package directory_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

// handOver begins one, which ends with the test at the latest.
func (n *node) handOver() {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _ = n.HandOver(ctx) }) // it says only whether the test cut it short
	n.t.Cleanup(func() { cancel(); running.Wait() })
}

// pair returns a node with a running match in room ONE, and another that it knows of.
func pair(b *broker) (from, to *node, c *client.Client) {
	from = b.node(server.Config{})
	c = from.join(room("one"))
	play(b.t, c)
	to = b.node(server.Config{})
	from.hears(to, "")
	return from, to, c
}

func TestARoomMovesWithItsCodeAndItsClients(t *testing.T) {
	// With so small a payload, a room takes several messages.
	b := bareBroker(t, func(o *natsserver.Options) { o.MaxPayload = 1024 })
	from, to, c := pair(b)
	watcher := from.join(client.Options{Room: "one", Spectate: true})
	from.handOver()
	until(t, "the room has moved", func() bool { return to.rooms()["ONE"] == 1 && len(from.rooms()) == 0 })
	wantRunning(t, c)
	wantRunning(t, watcher)
	if s := c.Stats(); s.Desyncs+s.Disconnects != 0 || c.View().Match != 1 {
		t.Errorf("in match %d: %+v", c.View().Match, s)
	}
	b.node(server.Config{}).join(room("one"))
	to.wantPlayers("ONE", 2)
}

func TestARoomGoesToANodeOfItsGameAndTokenRules(t *testing.T) {
	b := bareBroker(t)
	from, willing, c := pair(b)
	picky := b.node(server.Config{JoinKey: make([]byte, 32)})
	other := b.node(server.Config{Rules: must(game.NewRules(&game.Design{Name: "other", BuiltinEnemies: true, BuiltinWaves: true}))})
	willing.join(quick) // so that it is not the lightest
	other.join(room("one"))
	other.wantPlayers("ONE", 1) // each game has codes of its own
	from.hears(picky, "")
	from.handOver()
	until(t, "the room has moved", func() bool { return willing.rooms()["ONE"] == 1 })
	wantRunning(t, c)
	if len(picky.rooms()) != 0 || len(other.rooms()) != 1 || strings.Contains(from.log.String(), other.Addr()) {
		t.Errorf("the others have %v and %v", picky.rooms(), other.rooms())
	}
}

func TestAHandOverOutlastsALossOfNATS(t *testing.T) {
	t.Parallel()
	from, to, c := pair(bareBroker(t))
	from.cable.cut(true)
	from.handOver()
	until(t, "a write has failed", func() bool { return from.shows("unstored_rooms 1") })
	wantRunning(t, c)
	from.cable.cut(false)
	until(t, "the room has moved", func() bool { return to.rooms()["ONE"] == 1 })
	wantRunning(t, c)
}

// The list is read from the manual, so that what it says is what is tested.
func TestTheManualsPermissionsAreEnough(t *testing.T) {
	t.Parallel()
	_, sample, _ := strings.Cut(string(must(os.ReadFile("../../../docs/scaling.md"))), "```text\nauthorization")
	sample, _, _ = strings.Cut(sample, "```")
	file := filepath.Join(t.TempDir(), "nats.conf")
	if err := os.WriteFile(file, []byte("authorization"+sample), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Log(sample)
	users := must(natsserver.ProcessConfigFile(file)).Users
	if p := users[0].Permissions; len(p.Publish.Allow) == 0 || len(p.Subscribe.Allow) == 0 {
		t.Fatalf("the sample limits nothing: %+v", p)
	}
	b := bareBroker(t, func(o *natsserver.Options) { o.Users, o.NoAuthUser, o.MaxPayload = users, users[0].Username, 1024 })
	var refused logbook
	b.server.SetLogger(natsLog{&refused}, false, false)
	from, to, c := pair(b)
	from.handOver()
	until(t, "the room has moved", func() bool { return to.rooms()["ONE"] == 1 })
	wantRunning(t, c)
	wantOneTableAndOneResultEach(b)
	if _, out, _ := sortie("nodes", "--nats", b.url()); !strings.Contains(out, to.Addr()) {
		t.Errorf("the nodes are:\n%s", out)
	}
	_ = to.Close()
	if strings.Contains(refused.String(), "Violation") {
		t.Errorf("NATS refused something:\n%s", &refused)
	}
}

// natsLog keeps the errors of a NATS server.
type natsLog struct{ *logbook }

func (l natsLog) Errorf(format string, v ...any) { l.logger().Error(fmt.Sprintf(format, v...)) }
func (l natsLog) Warnf(format string, v ...any)  { l.Errorf(format, v...) }
func (l natsLog) Fatalf(format string, v ...any) { l.Errorf(format, v...) }
func (natsLog) Noticef(string, ...any)           {}
func (natsLog) Debugf(string, ...any)            {}
func (natsLog) Tracef(string, ...any)            {}
