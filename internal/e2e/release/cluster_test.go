package release

import (
	"net/http"
	"slices"
	"testing"
)

// listed returns the state of each node by its address, as a version's command "nodes" has it.
func (v version) listed(t *testing.T, nats string) map[string]string {
	t.Helper()
	states := map[string]string{}
	for _, n := range decode[struct {
		Nodes []struct{ Address, State string }
	}](t, v.run(t, "nodes", "--json", "--nats", nats)).Nodes {
		states[n.Address] = n.State
	}
	return states
}

// eachWay runs a test with either version in either part.
func eachWay(t *testing.T, test func(t *testing.T, first, second version)) {
	old, today := versions(t)
	for _, pair := range [][2]version{{old, today}, {today, old}} {
		t.Run(pair[0].name+" first", func(t *testing.T) {
			t.Parallel()
			test(t, pair[0], pair[1])
		})
	}
}

func TestACodeLeadsToItsRoomAcrossVersions(t *testing.T) {
	eachWay(t, func(t *testing.T, first, second version) {
		nats := startNATS(t)
		home := first.enter(t, nats)
		host := second.join(t, home, "-room=DEN")
		entry := second.enter(t, nats)
		for _, v := range []version{first, second} {
			eventually(t, v.name+" lists both nodes", func() bool {
				states := v.listed(t, nats)
				return len(states) == 2 && states[home.Address] == "ready" && states[entry.Address] == "ready"
			})
		}
		together(t, host, first.join(t, entry, "-room=DEN"))
		if rooms, redirects := entry.metric("rooms"), entry.metric("redirects_total"); rooms != 0 || redirects != 1 {
			t.Errorf("the other node has %v rooms, and made %v redirects", rooms, redirects)
		}
	})
}

// isPassedOn waits until a full node finds a bot a seat elsewhere, which today's does only once it has reached the other node.
func (v version) isPassedOn(t *testing.T, full *node) {
	t.Helper()
	eventually(t, "a bot is passed on", func() bool {
		_, err := output("", v.sortie, "bots", "--server", full.Address, "--players=1", "--duration=200ms")
		return err == nil
	})
}

func TestNewcomersArePassedOnAcrossVersions(t *testing.T) {
	eachWay(t, func(t *testing.T, first, second version) {
		nats := startNATS(t)
		full := first.enter(t, nats, "--max-players=1")
		first.join(t, full)
		spare := second.enter(t, nats)
		second.isPassedOn(t, full)
		p := first.join(t, full)
		p.playsOn()
		if joins := spare.metric("joins_total"); joins < 2 || full.metric("joins_total") != 1 {
			t.Errorf("the other node has had %v joins", joins)
		}
	})
}

// With today's node first, this is a roll-back: a node of release 1 takes no rooms, so the match is drained.
func TestANodeIsReplacedByTheOtherVersion(t *testing.T) {
	eachWay(t, func(t *testing.T, first, second version) {
		nats := startNATS(t)
		var flags []string
		if first.source == checkout {
			flags = []string{"--hand-over"}
		}
		leaving := first.enter(t, nats, flags...)
		p := second.join(t, leaving, "-room=DEN")
		staying := second.enter(t, nats)

		leaving.interrupt()
		eventually(t, "it is listed as draining", func() bool { return second.listed(t, nats)[leaving.Address] == "draining" })
		if ready := get(t, leaving.Admin, "/readyz"); ready.status != http.StatusServiceUnavailable {
			t.Errorf("while it drains, /readyz gives %+v", ready)
		}
		first.join(t, staying, "-room=NEW").playsOn()
		p.playsOn()
		p.stop()
		leaving.wait()

		eventually(t, "the other node hears that it has gone", func() bool { return len(second.listed(t, nats)) == 1 })
		first.join(t, staying, "-room=DEN").playsOn()
		if rooms := staying.metric("rooms"); rooms != 2 {
			t.Errorf("the node that stays has %v rooms, want the new one and the freed code's", rooms)
		}
	})
}

func TestOldClientsPlayTheCampaignThroughAHandOver(t *testing.T) {
	old, today := versions(t)
	nats := startNATS(t)
	leaving := campaign(today).enter(t, nats, "--spawn=heart", "--hand-over", "--max-players=2")
	players := []*player{old.join(t, leaving, "-room=DEN"), old.join(t, leaving, "-room=DEN")}
	staying := campaign(today).enter(t, nats, "--spawn=heart")
	old.isPassedOn(t, leaving)
	players[0].sees("the boss fires", func(s sight) bool { return s.Missiles > 20 })

	leaving.stop()
	staying.until("both resume", func() bool { return staying.metric("resumes_total") >= 2 })
	for _, p := range players {
		p.playsOn()
		if !slices.IsSortedFunc(p.sights(), func(a, b sight) int { return a.Tick - b.Tick }) {
			t.Error("the match went back in time")
		}
	}
	together(t, players[0], players[1])
}
