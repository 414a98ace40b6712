package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/sortie-engine/sortie/server/internal/store"
)

// A parcel's key is result.GAME.RECEIVER.ID, and its one entry is the result in JSON.
const (
	// format rises when the label or the entry can no longer be read as before.
	format = 1
	// storeTimeout bounds a call of the store, and retryPause follows one that failed.
	storeTimeout, retryPause = 2 * time.Second, 500 * time.Millisecond
	// batchSize is the most parcels in one write.
	batchSize = 512
)

// A label says which process delivers a parcel.
type label struct {
	Format int    `json:"format"`
	Holder string `json:"holder"`
}

// write keeps the store like the parcels, and tries once more when ctx ends.
func (b *Outbox) write(ctx context.Context) {
	for ctx.Err() == nil {
		wake, retry := b.wake, (<-chan time.Time)(nil)
		if !b.writeDirty() {
			wake, retry = nil, time.After(retryPause)
		}
		select {
		case <-wake:
		case <-retry:
		case <-ctx.Done():
		}
	}
	b.writeDirty()
}

// writeDirty says whether the store took all of it.
func (b *Outbox) writeDirty() (ok bool) {
	b.mu.Lock()
	dirty := b.dirty
	b.dirty = nil
	b.mu.Unlock()
	var failed []*parcel
	for batch := range slices.Chunk(dirty, batchSize) {
		if failed != nil {
			failed = append(failed, batch...)
		} else {
			failed = b.writeBatch(batch)
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range failed {
		switch {
		case p.done && p.revision == 0: // if the store has it after all, it is adopted
			b.forget(p)
			continue
		case !p.queued:
			p.lane.enqueue(p, 0)
		}
		b.dirty = append(b.dirty, p)
	}
	return failed == nil
}

func (b *Outbox) writeBatch(batch []*parcel) (failed []*parcel) {
	text, _ := json.Marshal(label{format, b.Self}) // of a number and a string
	writes := make([]store.Write, len(batch))
	b.mu.Lock()
	for i, p := range batch {
		writes[i] = store.Write{Key: p.key, Data: p.data, Label: string(text)}
		if p.revision != 0 {
			writes[i] = store.Write{Key: p.key, After: p.revision, Op: store.Delete}
		}
	}
	b.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	for i, outcome := range b.Store.Write(ctx, writes...) {
		p, w := batch[i], &writes[i]
		if errors.Is(outcome.Err, store.ErrConflict) && w.Op != store.Delete && p.unsure { // perhaps with its own last write
			if head, err := b.Store.Head(ctx, p.key); err != nil || head.Exists() {
				outcome = store.Result{Revision: head.Revision, Err: err}
			}
		}
		if !b.settle(p, w.Op, outcome) {
			failed = append(failed, p)
		}
	}
	return failed
}

// settle notes how a write went, and says whether that is the end of it.
func (b *Outbox) settle(p *parcel, op store.Op, outcome store.Result) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	conflict := errors.Is(outcome.Err, store.ErrConflict)
	switch {
	case outcome.Err != nil && !conflict:
		p.unsure = true
		return false
	case op == store.Delete || conflict: // another process has posted or delivered it
		if p.queued && !p.done {
			p.lane.queue = slices.DeleteFunc(p.lane.queue, func(other *parcel) bool { return other == p })
		}
		b.forget(p)
		return true
	}
	p.revision = outcome.Revision
	callOnce(&p.filed)
	if p.done {
		b.markDirty(p)
	} else if !p.queued {
		p.lane.enqueue(p, 0)
	}
	return true
}

// Adopt takes over the stored results that no living process delivers. alive says
// whether another process does. One goroutine at a time may call it.
func (b *Outbox) Adopt(ctx context.Context, alive func(id string) bool) error {
	for _, l := range b.lanes {
		listing, cancel := context.WithTimeout(ctx, 5*storeTimeout)
		keys, err := b.Store.Keys(listing, l.prefix)
		cancel()
		if err != nil {
			return err
		}
		passed := l.passed
		l.passed = map[string]bool{}
		for _, key := range keys {
			if l.passed[key] = passed[key]; !passed[key] {
				if l.passed[key], err = b.adopt(ctx, l, key, alive); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// adopt says whether a key need never be looked at again.
func (b *Outbox) adopt(ctx context.Context, l *lane, key string, alive func(id string) bool) (pass bool, err error) {
	free := func() bool { return b.parcels[key] == nil && l.held < maxWaiting && !b.closed }
	b.mu.Lock()
	wanted := free()
	b.mu.Unlock()
	if !wanted {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	head, err := b.Store.Head(ctx, key)
	if err != nil || !head.Exists() {
		return head.Deleted, err
	}
	var theirs label
	if json.Unmarshal([]byte(head.Label), &theirs) != nil || theirs.Format != format {
		b.Log.Warn("a stored result has a format that this release cannot read; it is kept for one that can", "key", key, "format", theirs.Format)
		return true, nil
	}
	if theirs.Holder != b.Self && alive(theirs.Holder) {
		return false, nil
	}
	entries, err := b.Store.Read(ctx, key)
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil && len(entries) > 0 && free() {
		p := &parcel{lane: l, key: key, data: entries[0], revision: head.Revision}
		b.hold(p)
		l.enqueue(p, 0)
	}
	return false, err
}
