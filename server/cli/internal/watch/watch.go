// Package watch tells when files have changed and come to rest. It looks at them
// by their paths again and again, which no notification can stand in for: an
// editor or a deployment may replace a file, a link to it, or any folder on the
// way, on any file system.
package watch

import (
	"context"
	"crypto/sha256"
	"time"
)

// settle is how long files must rest before they are used, since an editor saves in steps.
const settle = 100 * time.Millisecond

// A version is a digest of the files, or zero if there is nothing to read.
type version [sha256.Size]byte

// A Watch starts from the files as they are when it is made.
type Watch struct {
	current    func() version
	every      time.Duration
	used, seen version
}

func newWatch(every time.Duration, current func() version) *Watch {
	first := current()
	return &Watch{current: current, every: every, used: first, seen: first}
}

// Look says whether the files have changed and come to rest, and when to look again.
func (w *Watch) Look() (changed bool, again time.Duration) {
	before := w.seen
	w.seen = w.current()
	if w.seen != before {
		return false, settle
	}
	changed, w.used = w.seen != w.used, w.seen
	return changed, w.every
}

// Wait looks until the files have changed. It returns false once ctx has ended.
func (w *Watch) Wait(ctx context.Context) bool {
	for ctx.Err() == nil {
		changed, again := w.Look()
		if changed {
			return true
		}
		select {
		case <-ctx.Done():
		case <-time.After(again):
		}
	}
	return false
}
