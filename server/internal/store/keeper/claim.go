package keeper

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sortie-engine/sortie/server/internal/store"
)

// A Claim is this process's right to run one room, and the room's way into the
// store. Only Flush and Release wait.
type Claim struct {
	keeper *Keeper
	key    string
	taken  time.Time
	lost   context.Context
	lose   context.CancelFunc

	// The rest is guarded by the keeper's lock.

	label label
	heir  Holder // who has taken the claim, if they run the room
	next  change
	// broken says that the store lacks some of the journal, or all of the room,
	// so that only a checkpoint can follow.
	broken bool
	closed bool
	// then is what AfterStored has been given, the oldest first.
	then []func()

	revision uint64
	sent     bool  // a write has gone out
	unsure   bool  // of the revision, since the last write failed
	failure  error // of the last write
	retryAt  time.Time
	behind   time.Time // since when the store lacks a change; zero if it has all
}

// A change is what a claim has yet to write.
type change struct {
	due     bool
	op      store.Op
	data    []byte
	waiters []chan<- error
}

var (
	errClosed = errors.New("the room is no longer this process's")
	errBroken = errors.New("the store has no checkpoint of the room yet")
)

func (k *Keeper) newClaim(key string, l label) *Claim {
	c := &Claim{keeper: k, key: key, taken: time.Now(), label: l, next: change{op: store.Append}}
	c.lost, c.lose = context.WithCancel(context.Background())
	return c
}

// Checkpoint replaces all that is stored of the room. It keeps data.
func (c *Claim) Checkpoint(data []byte) {
	c.change(func() { c.next.op, c.next.data, c.broken = store.Replace, data, false })
}

// Append adds to the room's journal.
func (c *Claim) Append(data []byte) {
	c.change(func() {
		if !c.broken {
			c.next.data = append(c.next.data, data...)
		}
	})
}

// NeedsCheckpoint says whether the store can take nothing else.
func (c *Claim) NeedsCheckpoint() bool {
	c.keeper.mu.Lock()
	defer c.keeper.mu.Unlock()
	return c.broken
}

// Unstored returns how long the oldest change has waited for the store. It is 0 for
// a room that has never been written, since nobody else can have taken that.
func (c *Claim) Unstored() time.Duration {
	c.keeper.mu.Lock()
	defer c.keeper.mu.Unlock()
	if c.behind.IsZero() || c.revision == 0 {
		return 0
	}
	return max(time.Since(c.behind), 1)
}

// Delete takes a room that has ended out of the store, unless its claim has been released or lost.
func (c *Claim) Delete() {
	c.change(func() {
		c.next.op, c.next.data, c.broken = store.Delete, nil, false
		if !c.sent {
			c.close(errClosed)
		}
	})
}

func (c *Claim) change(f func()) {
	c.keeper.mu.Lock()
	defer c.keeper.mu.Unlock()
	if !c.closed && c.next.op != store.Delete {
		f()
		c.next.due, c.behind = true, cmp.Or(c.behind, time.Now())
		c.keeper.soon.raise()
	}
}

// Flush returns nil once the store has all that the claim has been given. If
// the store is known to fail, it returns that error at once.
func (c *Claim) Flush(ctx context.Context) error {
	done := make(chan error, 1)
	c.keeper.mu.Lock()
	switch {
	case c.closed:
		done <- errClosed
	case c.failure != nil:
		done <- c.failure
	case c.broken:
		done <- errBroken
	default:
		c.next.due, c.next.waiters = true, append(c.next.waiters, done)
		c.keeper.now.raise()
	}
	c.keeper.mu.Unlock()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return errors.New("the store does not answer in time")
	}
}

// AfterStored has f called once no other process can go on from a state before
// this one: when the store has all that the claim has been given, or when nobody
// else can take the room. If the claim is lost first, f is never called.
// f runs under the keeper's lock, so it must neither wait nor call the keeper.
func (c *Claim) AfterStored(f func()) {
	c.keeper.mu.Lock()
	defer c.keeper.mu.Unlock()
	switch {
	case c.lost.Err() != nil:
	case c.closed, !c.sent, c.failure != nil && !c.shared():
		f()
	default:
		c.then, c.next.due = append(c.then, f), true
		c.keeper.soon.raise()
	}
}

// shared says whether another process could take the room while this one lives.
func (c *Claim) shared() bool { return c.label.Holder.Address != "" && c.revision != 0 }

// runThen calls the oldest n of what AfterStored was given.
func (c *Claim) runThen(n int) {
	for _, f := range c.then[:n] {
		f()
	}
	c.then = c.then[n:]
}

// Release writes what is left of a room that has stopped, and lets anyone take
// it. After an error the claim is still held, and the room may go on.
func (c *Claim) Release(ctx context.Context) error {
	c.change(func() { c.label.Released = true })
	err := c.Flush(ctx)
	if err != nil {
		c.change(func() { c.label.Released = false }) // in case that write is only late
		return err
	}
	c.Abandon()
	return nil
}

// Abandon stops writing, and leaves the room in the store as a process that died would.
func (c *Claim) Abandon() {
	c.keeper.mu.Lock()
	defer c.keeper.mu.Unlock()
	c.close(errClosed)
}

// OnLost has f called if another process takes the claim. heir is the zero
// Holder if the room has stopped there since.
func (c *Claim) OnLost(f func(heir Holder)) { context.AfterFunc(c.lost, func() { f(c.heir) }) }

// close ends the claim. The caller has the keeper's lock.
func (c *Claim) close(why error) {
	c.closed = true
	if errors.Is(why, errLost) {
		c.then = nil
	}
	c.runThen(len(c.then))
	c.next.answer(why)
	c.next = change{}
	if c.keeper.claims[c.key] == c {
		delete(c.keeper.claims, c.key)
	}
}

func (c *change) answer(err error) {
	for _, waiter := range c.waiters {
		waiter <- err
	}
	c.waiters = nil
}
