package keeper

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/sortie-engine/sortie/server/internal/store"
)

// A room can kill its process, by endless recursion for example, and would then
// kill each process that took it up. Two things end that.
//
// A room is loaded on trial, and after a crash is also run a little way ahead.
// The claim says so first, so a process that dies leaves the blame behind. A room
// with one such death has its next trial alone, and one with two is not tried
// again by that build.
//
// A room that passes may still kill the process later. So rooms that have been
// through several crashes in a row come back at random times, which draw apart,
// and those that run without the killer prove themselves.
const (
	maxTrials = 2
	// provenAfter is how long a process must outlive taking a room for its crashes to be forgotten.
	provenAfter = 15 * time.Second
	// A room waits for up to firstDelay after freeCrashes, and up to twice as long after each further one.
	freeCrashes, firstDelay, maxDoublings = 4, 8 * time.Second, 5
	// readTimeout bounds reading one room.
	readTimeout = 30 * time.Second
)

// ErrUnloadable marks the errors for a room that this process will not load.
var ErrUnloadable = errors.New("the stored room cannot be loaded")

// A refusal is why this process did not load a room.
type refusal struct {
	room string
	err  error
}

// A Stored is a room that is in the store, and that this process does not run.
type Stored struct {
	code     string
	revision uint64
	label    label
}

// Holder returns the process that last claimed the room, and whether it may still run it.
func (s *Stored) Holder() (h Holder, holds bool) {
	return s.label.Holder, !s.label.Released && !s.label.Unloadable
}

// Crashed says that the last process to run the room did not release it.
func (s *Stored) Crashed() bool { return !s.label.Released }

// holds reports whether a room runs in this process, or has only just ended here.
func (k *Keeper) holds(key string) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.claims[key] != nil
}

// Find returns the stored room with a code, or nil if there is none or it is this process's own.
func (k *Keeper) Find(code string) (*Stored, error) {
	key := k.key(code)
	if k.holds(key) {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	head, err := k.Store.Head(ctx, key)
	if err != nil || !head.Exists() || k.holds(key) { // it may have been opened meanwhile
		return nil, err
	}
	s := &Stored{code: code, revision: head.Revision}
	if s.label, err = decodeLabel(head.Label); err != nil {
		return nil, k.refuse(s, err)
	}
	if s.label.expired() { // a new room is about to take its place
		return nil, k.sweepOne(context.Background(), k.Store, key)
	}
	return s, nil
}

// A Loader makes a room of its checkpoint and journal. crashed says that its
// last holder did not release it, and epoch counts its claims so far.
type Loader func(data []byte, crashed bool, epoch int) error

// Take claims a stored room, and has it loaded. A room that cannot be loaded stays in the store.
func (k *Keeper) Take(s *Stored, load Loader) (*Claim, error) {
	l, err := k.nextLabel(s)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	entries, err := k.Store.Read(ctx, k.key(s.code)) // if they change meanwhile, the claim fails
	if err != nil {
		return nil, err
	}
	if l.Trials > 1 {
		k.trials.Lock()
		defer k.trials.Unlock()
	} else {
		k.trials.RLock()
		defer k.trials.RUnlock()
	}
	c := k.newClaim(k.key(s.code), l)
	c.revision = s.revision
	k.add(c)
	if err := c.Flush(ctx); err != nil {
		c.Abandon()
		return nil, err
	}
	data, err := decompress(entries)
	if err == nil {
		err = load(data, s.Crashed(), l.Epoch)
	}
	c.change(func() {
		c.label.Trials, c.label.Build = 0, ""
		if err != nil {
			c.label.Unloadable, c.label.Released, c.label.Crashes = true, s.label.Released, s.label.Crashes
		}
	})
	if err != nil || l.Trials > 1 {
		_ = c.Flush(ctx) // or else it only counts as one death too many
	}
	if err != nil {
		c.Abandon()
		return nil, k.refuse(s, err)
	}
	return c, nil
}

// nextLabel returns the claim with which a room goes on trial, or why it may not.
func (k *Keeper) nextLabel(s *Stored) (label, error) {
	k.mu.Lock()
	refused, known := k.unloadable[k.key(s.code)]
	k.mu.Unlock()
	last := &s.label
	l := label{Room: last.Room, Epoch: last.Epoch + 1, Crashes: last.Crashes, Trials: last.Trials + 1, Build: k.Build}
	switch {
	case known && refused.room == last.Room:
		return l, refused.err
	case last.Holder.ID == k.Self().ID: // this process did not die of it, but lost touch with the store
		l.Trials = min(max(last.Trials, 1), maxTrials)
	case last.Trials >= maxTrials && last.Build == k.Build:
		return l, k.refuse(s, fmt.Errorf("%d processes of this build died while they loaded it or ran it ahead; their last output says where", last.Trials))
	case max(last.age(), 0) < last.delay(): // its clock may be ahead of this one
		return l, errors.New("it waits for its turn, after several crashes in a row")
	case !last.Released:
		l.Crashes++
	}
	return l, nil
}

// delay returns how long after its last write a room may be taken. Every node draws the same.
func (l *label) delay() time.Duration {
	if l.Released || l.Crashes < freeCrashes {
		return 0
	}
	draw := fnv.New32a()
	fmt.Fprint(draw, l.Epoch, l.Room)
	return firstDelay << min(l.Crashes-freeCrashes, maxDoublings) * time.Duration(draw.Sum32()%1000) / 1000
}

// refuse logs and counts a room that cannot be loaded, the first time.
func (k *Keeper) refuse(s *Stored, cause error) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	key, err := k.key(s.code), fmt.Errorf("%w: %w", ErrUnloadable, cause)
	if refused, known := k.unloadable[key]; !known || refused.room != s.label.Room {
		k.unloadable[key] = refusal{s.label.Room, err}
		k.Metrics.Unloadable.Inc()
		k.Log.Error("a stored room cannot be loaded; it is kept for a build that can", "room", s.code, "error", cause)
	}
	return err
}

func decompress(entries [][]byte) (data []byte, err error) {
	for _, entry := range entries {
		if n, err := s2.DecodedLen(entry); err != nil || n > store.MaxData-len(data) {
			return nil, fmt.Errorf("it is damaged, or over the limit of %d MiB", store.MaxData>>20)
		}
		if entry, err = s2.Decode(nil, entry); err != nil {
			return nil, fmt.Errorf("it is damaged: %w", err)
		}
		data = append(data, entry...)
	}
	return data, nil
}
