package matchmaker

import (
	"testing"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/directory"
)

func node(id string, players, load int, change ...func(*directory.Node)) directory.Node {
	n := directory.Node{
		ID: id, Load: load, Overloaded: load >= overloadedAt, Seats: 4,
		Players: directory.Count{Now: players, Max: 4000}, Rooms: directory.Count{Max: 4000},
	}
	for _, f := range change {
		f(&n)
	}
	return n
}

func TestWhereANewRoomGoes(t *testing.T) {
	unreachable := func(n *directory.Node) { n.Unreachable = true }
	type nodes = []directory.Node
	for name, c := range map[string]struct {
		here  directory.Node
		peers nodes
		want  string
	}{
		"to less load, though more players":    {node("", 200, 80), nodes{node("a", 600, 30), node("b", 100, 70)}, "a"},
		"away from a few heavy rooms":          {node("", 3, 80), nodes{node("a", 300, 30)}, "a"},
		"not for a small difference":           {node("", 400, 50), nodes{node("a", 380, 47)}, ""},
		"anywhere from an overloaded node":     {node("", 12, 140), nodes{node("a", 900, 95)}, "a"},
		"never to an overloaded one":           {node("", 900, 95), nodes{node("a", 12, 100)}, ""},
		"away from one that others can't find": {node("", 0, 0, unreachable), nodes{node("a", 300, 40)}, "a"},
	} {
		got := ""
		if n := betterNode(&proto.Hello{Room: "NEW"}, c.here, c.peers); n != nil {
			got = n.ID
		}
		if got != c.want {
			t.Errorf("%s: it goes to %q", name, got)
		}
	}
}

func TestOneWhoComesBackIsNotAlwaysSentToTheSameNode(t *testing.T) {
	peers, sent := []directory.Node{node("a", 0, 0), node("b", 500, 60)}, map[string]bool{}
	for range 100 {
		sent[betterNode(&proto.Hello{Redirected: true}, node("", 900, 120), peers).ID] = true
	}
	if len(sent) != 2 {
		t.Errorf("they are sent to %v", sent)
	}
}
