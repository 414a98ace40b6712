package keeper

import (
	"context"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/server/internal/store"
)

// OrphanAfter is how old another owner's room must be before it is deleted. Its
// owner would have done that long since, so no such server is left.
const OrphanAfter = 7 * 24 * time.Hour

// Sweep deletes from a store the rooms that nobody came back to. They can no longer
// be taken up, so this only frees space.
func (k *Keeper) Sweep(ctx context.Context, from store.Store) error {
	listing, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	keys, err := from.Keys(listing, roomPrefix)
	for _, key := range keys {
		if err = k.sweepOne(ctx, from, key); err != nil {
			break
		}
	}
	return err
}

func (k *Keeper) sweepOne(ctx context.Context, from store.Store, key string) error {
	ctx, cancel := context.WithTimeout(ctx, 3*timeout) // which leaves Expired the time to ask a node
	defer cancel()
	head, err := from.Head(ctx, key)
	if err != nil || !head.Exists() {
		return err
	}
	l, unreadable := decodeLabel(head.Label)
	if own := strings.HasPrefix(key, k.key("")); unreadable == nil && l.expired() && (own || l.age() > OrphanAfter) {
		if own {
			if err := k.expire(ctx, from, &Stored{code: strings.TrimPrefix(key, k.key("")), revision: head.Revision, label: l}); err != nil {
				return err
			}
		}
		from.Write(ctx, store.Write{Key: key, After: head.Revision, Op: store.Delete, Label: head.Label}) // or else at the next sweep
	}
	return nil
}

// expire tells Options.Expired of a room.
func (k *Keeper) expire(ctx context.Context, from store.Store, s *Stored) error {
	if k.Expired == nil {
		return nil
	}
	entries, err := from.Read(ctx, k.key(s.code))
	if err != nil {
		return err
	}
	if data, damage := decompress(entries); damage == nil {
		k.Expired(s, data)
	}
	return nil
}
