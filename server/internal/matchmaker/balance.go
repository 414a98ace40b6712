package matchmaker

import (
	"maps"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/directory"
)

// A new room is worth a redirect only if the other node is clearly lighter: by
// more than this many players, and an eighth of this node's load.
const slackPlayers = 3

// betterNode returns where a newcomer should go if no room here is for them, or
// nil if they should stay.
func betterNode(hello *proto.Hello, here directory.Node, peers []directory.Node) *directory.Node {
	// Nodes see one another a moment late, so a node does not pass on a player
	// who was sent to it, if it can help it.
	able := noNewRoom(hello, &here) == nil
	if able && hello.Redirected {
		return nil
	}
	if hello.Room == "" && hello.Seed == 0 {
		if n := lightest(peers, func(n *directory.Node) bool { return noPlace(hello, n) == nil && offered(hello, n) > 0 }); n != nil {
			return n
		}
	}
	n := lightest(peers, func(n *directory.Node) bool { return noNewRoom(hello, n) == nil })
	if able && n != nil && share(n, 0) >= share(&here, slackPlayers+here.Players.Now/8) {
		return nil
	}
	return n
}

// lightest returns the least loaded of the nodes that suit, or nil.
func lightest(nodes []directory.Node, suits func(*directory.Node) bool) (best *directory.Node) {
	for i := range nodes {
		if n := &nodes[i]; suits(n) && (best == nil || share(n, 0) < share(best, 0)) {
			best = n
		}
	}
	return best
}

// share returns how full a node would be with fewer players.
func share(n *directory.Node, fewer int) float64 {
	return float64(n.Players.Now-fewer) / float64(n.Players.Max)
}

// offered returns the places that quick play could give a newcomer in a node's rooms.
func offered(hello *proto.Hello, n *directory.Node) int {
	offer := n.RealTime
	if hello.Lockstep {
		offer = n.Lockstep
	}
	if hello.Spectate {
		return offer.Spectators
	}
	return offer.Players
}

// travelTime is how long a redirected player is expected for.
const travelTime = 2 * time.Second

// travellers counts the quick players who have been sent to each peer and do
// not show in its load yet. Without it, a whole crowd is sent after one seat.
type travellers struct {
	mu sync.Mutex
	to map[string]party // by node id
}

type party struct {
	joinsDue int // the peer's Joins once they have all arrived
	lockstep bool
	until    time.Time
}

func (t *travellers) send(to *directory.Node, lockstep bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.to == nil {
		t.to = map[string]party{}
	}
	t.to[to.ID] = party{max(t.to[to.ID].joinsDue, to.Joins) + 1, lockstep, time.Now().Add(travelTime)}
}

// addTo changes peers to what they will be once the travellers are there.
func (t *travellers) addTo(peers []directory.Node) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(t.to, func(_ string, p party) bool { return now.After(p.until) })
	for i := range peers {
		peer, party := &peers[i], t.to[peers[i].ID]
		n, open := max(party.joinsDue-peer.Joins, 0), &peer.RealTime.Players
		if party.lockstep {
			open = &peer.Lockstep.Players
		}
		peer.Players.Now += n
		if *open -= n; *open < 0 { // the rest will open rooms, and may not fill the last
			*open = (*open%peer.Seats + peer.Seats) % peer.Seats
		}
	}
}
