// Package store keeps what must outlive a process. A lone server's Store is a
// file (OpenFile), and a cluster's is a JetStream stream (OpenStream). A server
// with neither has one InMemory.
//
// Each key holds a log: a list of entries, which a write appends to, replaces or
// deletes. Every write names the revision that it follows, and fails if another
// came first. That is all the locking there is, and the claims on rooms are built on it.
package store

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// A Store is safe for any goroutine. Each call returns when its context ends,
// even if the disk or the network hangs.
type Store interface {
	// Keys returns the keys that begin with a prefix, in no order. The prefix
	// ends in a dot. A key that was deleted in the last hour may be among them.
	Keys(ctx context.Context, prefix string) ([]string, error)
	// Head returns the state of a key, which is the zero Head if it is unknown.
	Head(ctx context.Context, key string) (Head, error)
	// Read returns a key's entries, the oldest first.
	Read(ctx context.Context, key string) ([][]byte, error)
	// Write carries out writes to different keys together, and returns a result
	// for each. One that fails with any error but ErrConflict may still take effect.
	Write(ctx context.Context, writes ...Write) []Result
	// Close lets go of the file or the connection.
	Close() error
}

// A Head is what the last write to a key left.
type Head struct {
	// Revision is what the next write must give as its After.
	Revision uint64
	Label    string
	// Deleted says that the last write was a Delete. A store that processes share
	// remembers that for an hour, for any of them that has been out of touch.
	Deleted bool
}

// Exists says whether the key has entries.
func (h Head) Exists() bool { return h.Revision != 0 && !h.Deleted }

// An Op is a way to change a key.
type Op uint8

// The ops.
const (
	Replace Op = iota // makes Data the only entry
	Append            // adds Data as an entry, to a key that exists
	Delete            // removes every entry
)

// A Write is one change to one key. It takes effect whole or not at all.
type Write struct {
	// Key is words of letters, digits, '-' and '_', with dots between them.
	Key string
	// After is the revision that the key must be at.
	After uint64
	Op    Op
	Data  []byte
	// Label is one line of printable ASCII, which Head returns without reading the data.
	Label string
}

// A Result is a key's new revision, or why it has none.
type Result struct {
	Revision uint64
	Err      error
}

// ErrConflict means that a key was not at the revision that a write named.
var ErrConflict = errors.New("another write came first")

// Limits of a write, in bytes.
const (
	MaxKey   = 255
	MaxLabel = 768
	MaxData  = 256 << 20
)

var validKey = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`)

// validLabel says whether a text can be a header of a NATS message as it is.
func validLabel(text string) bool {
	return text == strings.TrimSpace(text) && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

func (w *Write) check() error {
	switch {
	case len(w.Key) > MaxKey || !validKey.MatchString(w.Key):
		return fmt.Errorf("%.300q is not a valid key", w.Key)
	case len(w.Label) > MaxLabel || !validLabel(w.Label):
		return fmt.Errorf("the label of %s is not a line of at most %d bytes of ASCII", w.Key, MaxLabel)
	case len(w.Data) > MaxData:
		return fmt.Errorf("%s takes %d bytes, and the limit is %d", w.Key, len(w.Data), MaxData)
	case w.Op == Append && w.After == 0:
		return fmt.Errorf("%s has nothing to append to", w.Key)
	}
	return nil
}
