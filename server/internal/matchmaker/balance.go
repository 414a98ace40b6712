package matchmaker

import (
	"math"
	"math/rand/v2"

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
	weight := func(n *directory.Node) float64 { return shareOfLoad(n, 0) }
	if hello.Redirected { // perhaps back from the lightest, which they could not reach
		weight = func(*directory.Node) float64 { return rand.Float64() }
	}

	if hello.Room == "" && hello.Seed == 0 {
		n := lightest(peers, weight, func(n *directory.Node) bool { return noPlace(hello, n) == nil && offered(hello, n) > 0 })
		if n != nil && (!n.Overloaded || !able) {
			return n
		}
	}
	n := lightest(peers, weight, func(n *directory.Node) bool { return noNewRoom(hello, n) == nil })
	if able && !here.Unreachable && n != nil && shareOfLoad(n, 0) >= shareOfLoad(&here, slackPlayers+here.Players.Now/8) {
		return nil
	}
	return n
}

// lightest returns the node of least weight among those that suit, or nil.
func lightest(nodes []directory.Node, weight func(*directory.Node) float64, suits func(*directory.Node) bool) (best *directory.Node) {
	least := math.Inf(1)
	for i := range nodes {
		if n := &nodes[i]; suits(n) {
			if w := weight(n); w < least {
				best, least = n, w
			}
		}
	}
	return best
}

// shareOfPlayers returns how full a node would be with fewer players.
func shareOfPlayers(n *directory.Node, fewer int) float64 {
	return float64(n.Players.Now-fewer) / float64(n.Players.Max)
}

// shareOfLoad is the same, or the node's measured load if that is more.
func shareOfLoad(n *directory.Node, fewer int) float64 {
	if n.Load == 0 {
		return shareOfPlayers(n, fewer)
	}
	kept := max(1-float64(fewer)/float64(max(n.Players.Now, 1)), 0.75) // a few players can be all of it
	return max(shareOfPlayers(n, fewer), kept*float64(n.Load)/100)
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
