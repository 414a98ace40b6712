package release

import (
	"slices"
	"testing"
)

func TestBothClientsShareAMatchOnEveryServer(t *testing.T) {
	old, today := versions(t)
	for server, enemy := range map[version]string{old: "basic", today: "basic", campaign(today): "dart"} {
		t.Run(server.name, func(t *testing.T) {
			t.Parallel()
			n := server.serve(t, "--spawn", enemy)
			var players []*player
			for _, client := range []version{old, today} {
				players = append(players, client.join(t, n, "-room", "MIXED"))
			}
			for _, p := range players {
				first := p.sights()[0]
				p.sees("it moves", func(s sight) bool { return s.Height != first.Height })
			}
			players[0].sees("it scores", func(s sight) bool { return s.Score > 0 })
			together(t, players[0], players[1])
		})
	}
}

// lockstep returns each view of a match of a minute.
func lockstep(t *testing.T, client version, n *node) []sight {
	t.Helper()
	p := client.join(t, n, "-steps=1200", "-seed=7")
	p.wait()
	seen := p.sights()
	if last := p.latest(); len(seen) != 1200 || last.Score == 0 || !slices.ContainsFunc(seen, func(s sight) bool { return s.Missiles > 0 }) {
		t.Fatalf("%s's client had %d views, and did not both score and come under fire: %+v", client.name, len(seen), last)
	}
	return seen
}

func same(t *testing.T, who string, got, want []sight) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if !got[i].agrees(want[i]) {
			t.Fatalf("%s sees\n%+v\nwant\n%+v", who, got[i], want[i])
		}
	}
}

func TestASeedIsTheSameMatchForEveryClientAndServer(t *testing.T) {
	old, today := versions(t)
	oldNode, todaysNode := old.serve(t), today.serve(t)
	want := lockstep(t, old, oldNode)
	same(t, "release 1's client on today's server", lockstep(t, old, todaysNode), want)
	same(t, "today's client on release 1's server", lockstep(t, today, oldNode), want)
}

func TestTheOldClientSeesTheCampaignAsTodaysDoes(t *testing.T) {
	old, today := versions(t)
	for name, flags := range map[string][]string{"the first stage": nil, "the last boss": {"--spawn=heart", "--stage=1"}} {
		n := campaign(today).serve(t, flags...)
		same(t, "in "+name+", release 1's client", lockstep(t, old, n), lockstep(t, today, n))
	}
}
