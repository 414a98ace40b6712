package directory_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

// stored returns how many keys match, with the markers of deleted ones.
func stored(js jetstream.JetStream, pattern string) int {
	stream := must(js.Stream(context.Background(), "KV_sortie"))
	return len(must(stream.Info(context.Background(), jetstream.WithSubjectFilter("$KV.sortie."+pattern))).State.Subjects)
}

func (p *peer) sessions() int { return strings.Count(p.log.String(), "registered in") }

func TestTheLeaseLeavesRoomWithinTenSeconds(t *testing.T) {
	t.Parallel()
	broker := bareBroker(t)
	broker.peer()
	kv := must(broker.jetStream().KeyValue(context.Background(), "sortie"))
	if lease := must(kv.Status(context.Background())).LimitMarkerTTL(); lease != 6*time.Second {
		t.Errorf("the lease is %v", lease)
	}
}

func TestANodeThatReturnsKeepsOnlyWhatNobodyTook(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, shortLease)
	a := broker.peer()
	for _, code := range []string{"TAKEN", "KEPT", "ENDED"} {
		a.wantClaim(t, code, a.address)
	}
	a.cable.cut(true)
	broker.setBucket(longLease, jetstream.MemoryStorage)
	b := broker.peer()
	until(t, "the node knows that it is cut off", func() bool { return !a.up.Load() })
	a.Release("ENDED")
	a.Hold("MEANWHILE")
	if own, other := a.where(a.Find("KEPT")), a.where(a.Claim("NEW")); own != a.address || other != unknown {
		t.Errorf("while cut off, its own code is at %s and another at %s", own, other)
	}
	b.awaitHome(t, "TAKEN", nowhere)
	b.wantClaim(t, "TAKEN", b.address)

	a.cable.cut(false)
	b.awaitHome(t, "KEPT", a.address)
	b.awaitHome(t, "MEANWHILE", a.address)
	b.awaitHome(t, "ENDED", nowhere)
	a.awaitHome(t, "TAKEN", b.address)

	// Nor does it take the code when it registers again, or remove it when its room ends.
	sessions := a.sessions()
	a.cable.cut(false) // which breaks the connection
	until(t, "it has registered again", func() bool { return a.sessions() > sessions })
	a.wantClaim(t, "TAKEN", b.address)
	a.Release("TAKEN")
	a.Release("KEPT")
	b.awaitHome(t, "KEPT", nowhere)
	a.wantFind(t, "TAKEN", b.address)
}

func TestNobodyTakesACodeWhileNodesComeBack(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, longLease)
	a, b := broker.peer(), broker.peer()
	a.wantClaim(t, "ALPHA", a.address)
	until(t, "they know each other", func() bool { return len(b.Peers()) == 1 })
	a.cable.cut(true)
	broker.stop()
	until(t, "the node knows that NATS is down", func() bool { return !b.up.Load() })
	broker.start()
	until(t, "the quicker node is back", b.up.Load)
	if got := b.where(b.Claim("ALPHA")); got != unknown {
		t.Errorf("with the store wiped and the code's node not back, its home is %s", got)
	}
	a.cable.cut(false)
	b.awaitHome(t, "ALPHA", a.address)
	b.wantClaim(t, "BETA", b.address) // long before the lease is over
}

func TestNobodyWaitsForEverForANodeThatDiedWithNATS(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, shortLease)
	a, b := broker.peer(), broker.peer()
	a.wantClaim(t, "ALPHA", a.address)
	a.cable.cut(true)
	broker.stop()
	broker.start()
	b.wantClaim(t, "ALPHA", b.address)
}

func TestANodeNoticesThatTheBucketHasGone(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, shortLease)
	a := broker.peer()
	a.wantClaim(t, "ALPHA", a.address)
	sessions := a.sessions()
	if err := broker.jetStream().DeleteKeyValue(context.Background(), "sortie"); err != nil {
		t.Fatal(err)
	}
	until(t, "it has registered again", func() bool { return a.sessions() > sessions })
	broker.peer().awaitHome(t, "ALPHA", a.address)
}

func TestCallsEndWhenNATSHangs(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, shortLease)
	a, b := broker.peer(), broker.peer()
	a.cable.frozen.Lock()
	got := a.where(a.Claim("ALPHA"))
	until(t, "the node gives up the connection", func() bool { return !a.up.Load() })
	a.cable.frozen.Unlock()
	if got != unknown {
		t.Errorf("the home is %s", got)
	}
	until(t, "the node is back", a.up.Load)
	b.wantClaim(t, "ALPHA", b.address)
}

func TestANodeMayStartBeforeNATS(t *testing.T) {
	t.Parallel()
	cable, p := startBroker(t, longLease).cable(), newPeer()
	cable.cut(true)
	if err := p.join(t, directory.Access{URL: cable.url()}); err != nil || p.up.Load() {
		t.Fatalf("error %v, up %v", err, p.up.Load())
	}
	until(t, "it warns", func() bool { return strings.Contains(p.log.String(), "out of reach") })
	cable.cut(false)
	until(t, "it registers", p.up.Load)
}

func TestNothingIsLeftInTheStore(t *testing.T) {
	t.Parallel()
	broker := startBroker(t, time.Second)
	js, a, b := broker.jetStream(), broker.peer(), broker.peer()
	a.wantClaim(t, "LIVE", a.address)
	a.wantClaim(t, "ENDED", a.address)
	b.wantClaim(t, "DEAD", b.address)
	a.Release("ENDED")
	b.cable.cut(true)
	until(t, "one node and its room are all there is", func() bool { return stored(js, ">") == 2 && stored(js, "room.LIVE=") == 1 })
}

func TestIdleRoomsAndJoinsAtHomeCostNoTraffic(t *testing.T) {
	t.Parallel()
	const rooms = 100
	broker := startBroker(t, shortLease)
	a := broker.peer()
	claimAll := func() {
		for i := range rooms {
			a.wantClaim(t, fmt.Sprint("ROOM", i), a.address)
		}
	}
	beats := must(broker.jetStream().Conn().SubscribeSync("$KV.sortie.node.*"))
	until(t, "a lease goes by with little but beats", func() bool {
		claimAll()
		before := must(broker.server.Varz(nil)).InMsgs
		claimAll()
		for waiting, _, _ := beats.Pending(); waiting > -7; waiting-- {
			must(beats.NextMsg(patience))
		}
		return must(broker.server.Varz(nil)).InMsgs-before < rooms/2
	})
}

func TestValuesFromTheStoreAreChecked(t *testing.T) {
	t.Parallel()
	broker := bareBroker(t)
	kv := broker.setBucket(time.Minute, jetstream.MemoryStorage)
	put := func(key, value string) { must(kv.PutString(context.Background(), key, value)) }
	const good = `{"format":1,"address":"good.test:1","pin":"","seats":4,"players":{"now":0,"max":9},"later":true}`
	bad := []string{"junk", "[]", good + strings.Repeat(" ", 4096)}
	for _, change := range [][2]string{
		{`"format":1`, `"format":2`}, {`"format":1,`, ``}, {`good.test:1`, `good.test`}, {`good.test:1`, `0.0.0.0:1`},
		{`good.test`, `a/b`}, {`good.test`, `\u001b[2J`}, {`"pin":""`, `"pin":"zz"`}, {`"now":0`, `"now":-1`},
		{`"max":9`, `"max":0`}, {`"seats":4`, `"seats":0`},
	} {
		bad = append(bad, strings.Replace(good, change[0], change[1], 1))
	}
	for i, value := range bad {
		put("node.AAAAAAAAAAA"+string(rune('A'+i)), value)
	}
	put("node.GOODGOODGOOD", good)
	put("node.short", good)
	put("room.GOOD=", `{"format":1,"node":"GOODGOODGOOD"}`)
	put("room.OF-BAD=", `{"format":1,"node":"AAAAAAAAAAAA"}`)
	put("room.NEWER=", `{"format":2,"node":{}}`)
	put("room.JUNK=", "junk")
	put("room.WILD=", `{"format":1,"node":">"}`)

	nodes, skipped, err := directory.List(context.Background(), directory.Access{URL: broker.url()})
	if err != nil || len(nodes) != 1 || len(skipped) != len(bad)+1 {
		t.Errorf("listed %v, passed over %v, error %v", nodes, skipped, err)
	}
	a := broker.peer()
	if peers := a.Peers(); len(peers) != 1 || peers[0].Address != "good.test:1" {
		t.Errorf("the peers are %v", peers)
	}
	for code, want := range map[string]string{"GOOD": "good.test:1", "OF-BAD": unknown, "NEWER": unknown, "JUNK": a.address, "WILD": a.address} {
		if got := a.where(a.Claim(code)); got != want {
			t.Errorf("the home of %s is %s, want %s", code, got, want)
		}
	}
	if n := strings.Count(a.log.String(), "passing over"); n != 1 {
		t.Errorf("%d complaints in the log:\n%s", n, &a.log)
	}
}
