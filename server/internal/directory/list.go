package directory

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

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
