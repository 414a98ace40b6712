package matchmaker

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/directory"
)

// fallbacks is how many other nodes a client is told of.
const fallbacks = 3

// NameFallbacks tells clients where to ask for their rooms if this node dies. It
// names the nodes whose addresses follow its own, so that each node is named as often.
func (m *Matchmaker) NameFallbacks() {
	nodes := slices.DeleteFunc(m.peers(), func(n directory.Node) bool { return n.Draining })
	if len(nodes) == 0 {
		return // this node may be the one that is cut off, so the last ones stand
	}
	slices.SortFunc(nodes, func(a, b directory.Node) int { return cmp.Compare(a.Address, b.Address) })
	first := max(slices.IndexFunc(nodes, func(n directory.Node) bool { return n.Address > m.address }), 0)
	named := make([]proto.Redirect, min(len(nodes), fallbacks))
	for i := range named {
		named[i] = *redirect(&nodes[(first+i)%len(nodes)])
	}
	m.shared.Fallbacks.Set(named)
}
