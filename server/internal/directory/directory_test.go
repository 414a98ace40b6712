package directory_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

// A peer is a node with no server behind it.
type peer struct {
	directory.Directory
	address string
	players atomic.Int64
	up      atomic.Bool
	cable   *cable
	log     logbook
}

var (
	peersMade atomic.Int64
	somePin   = strings.Repeat("5a", 32)
)

func newPeer() *peer { return &peer{address: fmt.Sprintf("node%d.test:4242", peersMade.Add(1))} }

func (p *peer) describe() directory.Node {
	return directory.Node{Address: p.address, Pin: somePin, Seats: 4, Players: directory.Count{Now: int(p.players.Load()), Max: 100}}
}

func (p *peer) join(t testing.TB, access directory.Access) (err error) {
	p.Directory, err = directory.Join(directory.Options{
		Access: access, Describe: p.describe, Connected: p.up.Store, Heard: func(directory.Node) {}, Log: p.log.logger(),
	})
	if err == nil {
		t.Cleanup(p.Close)
	}
	return err
}

func (b *broker) peer() *peer {
	p := newPeer()
	p.cable = b.cable()
	if err := p.join(b.t, directory.Access{URL: p.cable.url()}); err != nil {
		b.t.Fatal(err)
	}
	until(b.t, "the node is registered", p.up.Load)
	return p
}

const nowhere, unknown = "nowhere", "unknown"

// where puts an answer to this peer as an address, or nowhere, or unknown.
func (p *peer) where(home directory.Home, err error) string {
	switch {
	case errors.Is(err, directory.ErrNoHome):
		return nowhere
	case err != nil:
		return unknown
	case home.Here:
		return p.address
	}
	return home.Node.Address
}

// answer asks until the directory can tell. A busy machine can make it doubt.
func (p *peer) answer(t testing.TB, ask func(string) (directory.Home, error), code string) (where string) {
	t.Helper()
	until(t, "the directory answers", func() bool {
		where = p.where(ask(code))
		return where != unknown
	})
	return where
}

func (p *peer) wantClaim(t testing.TB, code, want string) {
	t.Helper()
	if got := p.answer(t, p.Claim, code); got != want {
		t.Fatalf("%s claims %s, and its home is %s; want %s", p.address, code, got, want)
	}
}

func (p *peer) wantFind(t testing.TB, code, want string) {
	t.Helper()
	if got := p.answer(t, p.Find, code); got != want {
		t.Fatalf("%s finds %s at %s; want %s", p.address, code, got, want)
	}
}

func (p *peer) awaitHome(t testing.TB, code, want string) {
	t.Helper()
	until(t, fmt.Sprintf("%s finds %s at %s", p.address, code, want), func() bool { return p.where(p.Find(code)) == want })
}

func withThreeNodes(t *testing.T, test func(t *testing.T, a, b, c *peer)) {
	t.Parallel()
	broker := startBroker(t, longLease)
	test(t, broker.peer(), broker.peer(), broker.peer())
}

func TestACodeHasOneHome(t *testing.T) {
	withThreeNodes(t, func(t *testing.T, a, b, _ *peer) {
		b.wantFind(t, "ALPHA", nowhere)
		a.wantClaim(t, "ALPHA", a.address)
		b.wantClaim(t, "ALPHA", a.address)
		b.wantClaim(t, "-_9", b.address)
		a.wantFind(t, "ALPHA", a.address)
		a.wantFind(t, "-_9", b.address)
		if home, _ := b.Find("ALPHA"); home.Node.Pin != somePin {
			t.Errorf("the home is %+v, without its pin", home)
		}
	})
}

func TestRacingClaimsAgree(t *testing.T) {
	withThreeNodes(t, func(t *testing.T, a, b, c *peer) {
		for round := range 5 {
			var racers sync.WaitGroup
			code, homes := fmt.Sprint("RACE", round), make([]string, 50)
			for i := range homes {
				p := []*peer{a, b, c}[i%3]
				racers.Go(func() { homes[i] = p.answer(t, p.Claim, code) })
			}
			racers.Wait()
			for _, home := range homes {
				if home != homes[0] || home == nowhere {
					t.Fatalf("the homes of one code are %v", homes)
				}
			}
		}
	})
}

func TestTheLastHoldFreesACode(t *testing.T) {
	withThreeNodes(t, func(t *testing.T, a, b, _ *peer) {
		a.wantClaim(t, "ALPHA", a.address)
		a.Hold("ALPHA")
		a.Release("ALPHA")
		a.Hold("RANDOM")
		b.awaitHome(t, "RANDOM", a.address) // by when a wrong release would have shown
		b.wantClaim(t, "ALPHA", a.address)

		a.Release("ALPHA")
		b.awaitHome(t, "ALPHA", nowhere)
		b.wantClaim(t, "ALPHA", b.address)
		a.wantClaim(t, "ALPHA", b.address)
	})
}

// Nodes take a code and give it up as fast as they can, so that claims run into
// releases that are still under way.
func TestNoTwoNodesEverHoldOneCode(t *testing.T) {
	withThreeNodes(t, func(t *testing.T, a, b, c *peer) {
		var mu sync.Mutex
		holds, won := map[*peer]int{}, 0
		count := func(p *peer, n int) {
			mu.Lock()
			defer mu.Unlock()
			holds[p] += n
			if holds[p] == 0 {
				delete(holds, p)
			}
			if won++; len(holds) > 1 {
				t.Error("two nodes hold one code")
			}
		}
		var racers sync.WaitGroup
		for _, p := range []*peer{a, a, b, b, c, c} {
			racers.Go(func() {
				for range 100 {
					if home, _ := p.Claim("HOT"); home.Here {
						count(p, 1)
						if got := c.where(c.Find("HOT")); got != p.address && got != unknown {
							t.Errorf("%s holds the code, which is found %s", p.address, got)
						}
						count(p, -1)
						p.Release("HOT")
					}
				}
			})
		}
		racers.Wait()
		if won == 0 {
			t.Error("no claim won")
		}
		for _, p := range []*peer{a, b, c} {
			p.awaitHome(t, "HOT", nowhere)
		}
	})
}

func TestPeersSeeLoadAndLeaving(t *testing.T) {
	withThreeNodes(t, func(t *testing.T, a, b, c *peer) {
		c.wantClaim(t, "ALPHA", c.address)
		until(t, "there are two peers", func() bool { return len(a.Peers()) == 2 })
		c.Close()
		b.players.Store(7)
		b.Announce()
		until(t, "one is left, with its load", func() bool {
			peers := a.Peers()
			return len(peers) == 1 && peers[0].Address == b.address && peers[0].Players.Now == 7
		})
		a.wantClaim(t, "ALPHA", a.address)
	})
}
