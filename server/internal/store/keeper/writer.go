package keeper

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/sortie-engine/sortie/server/internal/store"
)

const (
	// gather is how long the first change waits for others. Rooms write at the
	// same moments, give or take a cycle, so that all their journals go together.
	gather = 70 * time.Millisecond
	// retryPause follows a write that failed.
	retryPause = 500 * time.Millisecond
	// slowestRate, in bytes a second, adds to the time that a write may take.
	slowestRate = 4 << 20
	// askers is how many claims are looked up at once.
	askers = 32
	// logEvery keeps a store that comes and goes from filling the log.
	logEvery = time.Minute
)

// An attempt is a change on its way to the store.
type attempt struct {
	change
	claim    *Claim
	label    label
	revision uint64
	unsure   bool
	then     int // how many of the claim's wait for it
	err      error
}

func (k *Keeper) write(ctx context.Context) {
	defer close(k.stopped)
	for retry := (<-chan time.Time)(nil); ctx.Err() == nil; {
		select {
		case <-k.soon:
			select {
			case <-time.After(gather):
			case <-k.now:
			case <-ctx.Done():
			}
		case <-k.now:
		case <-retry:
		case <-ctx.Done():
		}
		k.writeOnce(false)
		if retry = nil; k.report() {
			retry = time.After(retryPause)
		}
	}
	k.writeOnce(true)
}

func (k *Keeper) writeOnce(last bool) {
	attempts := k.collect(last)
	k.resolve(attempts)
	var writes []store.Write
	var writing []*attempt
	size := 0
	for _, a := range attempts {
		if a.err == nil {
			w := store.Write{Key: a.claim.key, After: a.revision, Op: a.op, Data: s2.Encode(nil, a.data), Label: a.label.encode()}
			writes, writing, size = append(writes, w), append(writing, a), size+len(w.Data)
		}
	}
	if len(writes) > 0 {
		ctx, cancel := context.WithTimeout(context.Background(), timeout+time.Duration(size)*time.Second/slowestRate)
		defer cancel()
		for i, result := range k.Store.Write(ctx, writes...) {
			if writing[i].revision, writing[i].err = result.Revision, result.Err; result.Err == nil {
				k.Metrics.Bytes.Add(float64(len(writes[i].Data) + len(writes[i].Label)))
			}
		}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, a := range attempts {
		a.claim.settle(a)
	}
}

// collect takes the changes that are due.
func (k *Keeper) collect(last bool) (attempts []*attempt) {
	now, self := time.Now(), k.Self()
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, c := range k.claims {
		if !c.next.due || c.broken || now.Before(c.retryAt) && !last {
			continue
		}
		c.label.Holder, c.label.Written = self, now.Unix()
		if now.Sub(c.taken) > provenAfter {
			c.label.Crashes = 0
		}
		attempts = append(attempts, &attempt{change: c.next, claim: c, label: c.label, revision: c.revision, unsure: c.unsure, then: len(c.then)})
		c.sent, c.next.due, c.next.data, c.next.waiters = true, false, nil, nil
		if c.next.op != store.Delete {
			c.next.op = store.Append
		}
	}
	return attempts
}

var (
	errLost  = errors.New("another node has claimed the room")
	errTaken = errors.New("another stored room has its code")
)

// resolve asks the store how things stand for the claims whose last write failed.
func (k *Keeper) resolve(attempts []*attempt) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var asking sync.WaitGroup
	slots := make(chan struct{}, askers)
	for _, a := range attempts {
		if a.unsure {
			slots <- struct{}{}
			asking.Go(func() {
				a.err = k.resolveOne(ctx, a)
				<-slots
			})
		}
	}
	asking.Wait()
}

func (k *Keeper) resolveOne(ctx context.Context, a *attempt) error {
	head, err := k.Store.Head(ctx, a.claim.key)
	if a.revision = head.Revision; err != nil || head.Revision == 0 {
		return err
	}
	theirs, err := decodeLabel(head.Label)
	ours, leftByUs := &a.label, theirs.Holder.ID == a.label.Holder.ID && !theirs.Released
	switch {
	case err != nil && head.Exists():
		return err
	case theirs.Room == ours.Room && theirs.Epoch >= ours.Epoch && theirs.Holder.ID != ours.Holder.ID:
		if a.label = theirs; head.Deleted || theirs.Released {
			a.label.Holder = Holder{}
		}
		return errLost
	case theirs.Room != ours.Room && head.Exists() && !theirs.expired() && !leftByUs:
		return errTaken
	}
	return nil
}

// settle notes how an attempt went. The caller has the keeper's lock.
func (c *Claim) settle(a *attempt) {
	k := c.keeper
	switch {
	case c.closed:
	case errors.Is(a.err, errLost):
		c.heir = a.label.Holder
		c.close(a.err)
		c.lose()
	case a.op == store.Delete && (a.err == nil || errors.Is(a.err, errTaken)):
		c.close(errClosed)
	case a.err == nil:
		c.revision, c.unsure, c.failure, c.behind = a.revision, false, nil, time.Time{}
		c.runThen(a.then)
		if c.next.due {
			c.behind = time.Now()
		}
	case errors.Is(a.err, store.ErrConflict) && !a.unsure: // no failure of the store, so ask at once
		c.putBack(a)
		k.now.raise()
		if !c.broken {
			c.next.waiters, a.waiters = append(c.next.waiters, a.waiters...), nil
		}
	default:
		c.putBack(a)
		c.failure, c.retryAt = a.err, time.Now().Add(retryPause)
		c.next.answer(a.err)
		k.Metrics.Failures.Inc()
		if !c.shared() {
			c.runThen(len(c.then))
		}
	}
	a.answer(a.err)
}

// putBack keeps what can be written again. A checkpoint can. A piece of the
// journal cannot, since the store may have it after all.
func (c *Claim) putBack(a *attempt) {
	c.unsure, c.next.due = true, true
	switch {
	case c.next.op != store.Append:
	case a.op == store.Replace:
		c.next.op, c.next.data = store.Replace, append(a.data, c.next.data...)
	default:
		c.next.data, c.broken = nil, true
		c.next.answer(a.err)
	}
}

// report tells the operator when rooms stop being stored, and when they are again. It says whether any is not.
func (k *Keeper) report() (failing bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	var cause error
	rooms := 0
	for _, c := range k.claims {
		if c.failure != nil {
			cause, rooms = c.failure, rooms+1
		}
	}
	k.Metrics.Unstored.Set(float64(rooms))
	switch {
	case rooms > 0 && !k.failing && time.Since(k.logged) > logEvery:
		k.failing, k.logged = true, time.Now()
		k.Log.Warn("rooms cannot be stored; they play on while the server keeps trying, but would not outlive it", "error", cause)
	case rooms == 0 && k.failing && len(k.claims) > 0:
		k.failing = false
		k.Log.Info("rooms are stored again")
	}
	return rooms > 0
}
