package directory

import (
	"fmt"
	"strings"
	"sync"
	"time"
)

// maxNodes is how many nodes one knows of.
const maxNodes = 1024

// A roster is the nodes that have been heard from.
type roster struct {
	mu         sync.Mutex
	nodes      map[string]sighting // by id
	departures int
}

type sighting struct {
	Node
	at time.Time
}

// update takes a node's key as it is now. It returns the node, unless that has gone.
func (r *roster) update(key string, value []byte) (Node, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.nodes, strings.TrimPrefix(key, nodePrefix))
	if len(value) == 0 {
		r.departures++
		return Node{}, nil
	}
	if len(r.nodes) >= maxNodes {
		return Node{}, fmt.Errorf("there are more nodes than the limit of %d", maxNodes)
	}
	node, err := decodeNode(key, value)
	if err == nil {
		if r.nodes == nil {
			r.nodes = map[string]sighting{}
		}
		r.nodes[node.ID] = sighting{node, time.Now()}
	}
	return node, err
}

// find returns a node if it was heard from within a time.
func (r *roster) find(id string, within time.Duration) (Node, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s, ok := r.nodes[id]
	return s.Node, ok && time.Since(s.at) < within
}

// peers returns the nodes but one that were heard from within a time, in no order.
func (r *roster) peers(but string, within time.Duration) []Node {
	r.mu.Lock()
	defer r.mu.Unlock()
	nodes, since := make([]Node, 0, len(r.nodes)), time.Now().Add(-within)
	for id, s := range r.nodes {
		if id != but && s.at.After(since) {
			nodes = append(nodes, s.Node)
		}
	}
	return nodes
}

func (r *roster) departed() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.departures
}
