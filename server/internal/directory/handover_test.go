package directory_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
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

func TestARoomGoesToTheNodeThatTakesIt(t *testing.T) {
	b := bareBroker(t)
	from, dead, c := pair(b)
	picky, willing := b.node(server.Config{JoinKey: make([]byte, 32)}), b.node(server.Config{})
	willing.join(quick) // so that it is asked last
	from.hears(picky, "")
	from.hears(willing, "")
	dead.cable.cut(true)
	from.handOver()
	until(t, "the room has moved", func() bool { return willing.rooms()["ONE"] == 1 })
	wantRunning(t, c)
	if dead.rooms()["ONE"]+picky.rooms()["ONE"] != 0 {
		t.Error("the room is in two places")
	}
}

func TestARoomThatCannotMoveDrainsInOnePlace(t *testing.T) {
	for name, spoil := range map[string]func(from, to *node) (mend func()){
		"NATS is lost":    func(from, _ *node) func() { from.cable.cut(true); return func() {} },
		"the target dies": func(_, to *node) func() { _ = to.Close(); return func() {} },
		"the offer comes too late": func(_, to *node) func() {
			to.cable.frozen.Lock()
			return to.cable.frozen.Unlock
		},
	} {
		t.Run(name, func(t *testing.T) {
			from, to, c := pair(bareBroker(t))
			mend := spoil(from, to)
			from.handOver()
			until(t, "it has given up", func() bool { return from.shows("failed_hand_overs_total 1") })
			mend()
			until(t, "the player is told", func() bool {
				data, _ := c.NextData()
				notice, _ := data.(client.Notice)
				return notice.Code == "draining"
			})
			wantRunning(t, c)
			from.wantPlayers("ONE", 1)
			to.wantPlayers("ONE", 0)
		})
	}
}

func TestARoomStartsForItsPlayersIfTheCommitIsLost(t *testing.T) {
	b := bareBroker(t)
	from, to, c := pair(b)
	from.cable.cutAt(`"commit":true`)
	from.handOver()
	until(t, "the room has moved", func() bool { return to.rooms()["ONE"] == 1 })
	wantRunning(t, c)
	if len(from.rooms()) != 0 || c.Mode() != wire.Playing {
		t.Errorf("the old node has %v", from.rooms())
	}
}

func TestWhatIsNoRoomIsRefusedWithTheCause(t *testing.T) {
	b := bareBroker(t)
	n := b.node(server.Config{})
	conn := must(nats.Connect(b.url()))
	defer conn.Close()
	_, id, _ := strings.Cut(n.log.String(), " node=")
	header := func(offset, size int) string {
		return fmt.Sprintf(`{"format":1,"from":"AAAAAAAAAAAA","code":"A","offset":%d,"size":%d}`+"\n", offset, size)
	}
	for message, want := range map[string]string{
		"":                    "only in format 1",
		header(5, 9) + "abcd": "a part of the room is missing",
		header(0, 2) + "abcd": "a part of the room is missing",
		header(0, 4) + "abcd": "it is damaged",
	} {
		if answer := must(conn.Request("sortie.move."+id[:12], []byte(message), time.Minute)); !strings.Contains(string(answer.Data), want) {
			t.Errorf("%q is answered with %q, want %q", message, answer.Data, want)
		}
	}
}
