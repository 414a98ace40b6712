package keeper

import (
	"context"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/server/internal/store"
)

// orphanAfter is how old another owner's room must be before it is deleted. Its
// owner would have done that long since, so no such server is left.
const orphanAfter = 7 * 24 * time.Hour

// Sweep deletes the rooms that nobody came back to. They can no longer be taken
// up, so this only frees space.
func (k *Keeper) Sweep(ctx context.Context) error {
	listing, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	keys, err := k.Store.Keys(listing, roomPrefix)
	for _, key := range keys {
		if err = k.sweepOne(ctx, key); err != nil {
			break
		}
	}
	return err
}

func (k *Keeper) sweepOne(ctx context.Context, key string) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	head, err := k.Store.Head(ctx, key)
	if err != nil || !head.Exists() {
		return err
	}
	l, unreadable := decodeLabel(head.Label)
	if own := strings.HasPrefix(key, k.key("")); unreadable == nil && l.expired() && (own || l.age() > orphanAfter) {
		k.Store.Write(ctx, store.Write{Key: key, After: head.Revision, Op: store.Delete, Label: head.Label}) // or else at the next sweep
	}
	return nil
}
