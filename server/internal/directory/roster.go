package directory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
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

// List returns the registered nodes in the order of their addresses, and why it
// passed over any. It writes nothing.
func List(ctx context.Context, a Access) (nodes []Node, skipped []error, err error) {
	if err := a.Check(); err != nil {
		return nil, nil, err
	}
	var r roster
	err = a.try(ctx, func(server Access) error {
		conn, err := server.dial(func() {})
		if err != nil {
			return err
		}
		defer conn.Close()
		b, err := openBucket(ctx, conn, 0)
		if errors.Is(err, jetstream.ErrBucketNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		return b.each(ctx, nodePrefix, func(entry jetstream.KeyValueEntry) {
			if _, err := r.update(entry.Key(), entry.Value()); err != nil && len(skipped) < maxNodes {
				skipped = append(skipped, err)
			}
		})
	})
	if err != nil {
		return nil, nil, a.explain(err)
	}
	nodes = r.peers("", time.Hour)
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Or(cmp.Compare(a.Address, b.Address), cmp.Compare(a.ID, b.ID)) })
	return nodes, skipped, nil
}
