package directory

import (
	"maps"
	"slices"
	"sync"
)

// Local is the directory of the nodes in one process: usually one. The zero
// value is empty.
type Local struct {
	mu     sync.Mutex
	nodes  []*localNode // replaced, never changed
	claims map[string]localClaim
}

type localClaim struct {
	node  *localNode
	holds int
}

type localNode struct {
	*Local
	id       string
	describe func() Node
}

// Join adds a node. describe is called with no lock held.
func (l *Local) Join(describe func() Node) Directory {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.claims == nil {
		l.claims = map[string]localClaim{}
	}
	n := &localNode{l, newID(), describe}
	l.nodes = append(slices.Clip(l.nodes), n)
	return n
}

func (n *localNode) ID() string { return n.id }

func (n *localNode) Claim(code string) (Home, error) { return n.home(n.hold(code)) }

func (n *localNode) Find(code string) (Home, error) {
	n.mu.Lock()
	owner := n.claims[code].node
	n.mu.Unlock()
	return n.home(owner)
}

func (n *localNode) home(owner *localNode) (Home, error) {
	switch owner {
	case nil:
		return Home{}, ErrNoHome
	case n:
		return Home{Here: true}, nil
	}
	return Home{Node: owner.node()}, nil
}

func (n *localNode) node() Node {
	node := n.describe()
	node.ID = n.id
	return node
}

func (n *localNode) Hold(code string) { n.hold(code) }

func (n *localNode) hold(code string) (owner *localNode) {
	n.mu.Lock()
	defer n.mu.Unlock()
	c := n.claims[code]
	if c.node != nil && c.node != n {
		return c.node
	}
	n.claims[code] = localClaim{n, c.holds + 1}
	return n
}

func (n *localNode) Release(code string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch c := n.claims[code]; {
	case c.node != n:
	case c.holds == 1:
		delete(n.claims, code)
	default:
		n.claims[code] = localClaim{n, c.holds - 1}
	}
}

func (n *localNode) Peers() (peers []Node) {
	n.mu.Lock()
	nodes := n.nodes
	n.mu.Unlock()
	for _, other := range nodes {
		if other != n {
			peers = append(peers, other.node())
		}
	}
	return peers
}

// Announce has nothing to do, because peers ask each time.
func (*localNode) Announce() {}

func (n *localNode) Close() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.nodes = slices.DeleteFunc(slices.Clone(n.nodes), func(other *localNode) bool { return other == n })
	maps.DeleteFunc(n.claims, func(_ string, c localClaim) bool { return c.node == n })
}
