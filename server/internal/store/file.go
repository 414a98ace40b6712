package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.etcd.io/bbolt"
	bbolterrors "go.etcd.io/bbolt/errors"
)

// lockWait is how long a process waits for the one before it to let go of the file.
const lockWait = 200 * time.Millisecond

// A file is a Store in a bbolt database. It is opened when it is first needed,
// and again after a failure to open it, so a disk that is mended is used.
type file struct {
	path string
	turn chan struct{} // has a token while a call uses the fields below

	db     *database // nil until it has been opened
	closed bool
}

// OpenFile returns the store in a file, which only its owner can read and only
// one process can use at a time. A file that holds nothing is deleted by Close.
func OpenFile(path string) Store { return &file{path: path, turn: make(chan struct{}, 1)} }

// use runs f on the database. The disk cannot be interrupted, so f runs on a
// goroutine of its own, which is left to finish if ctx ends first.
func use[T any](ctx context.Context, s *file, f func(*database) (T, error)) (none T, _ error) {
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return none, s.explain(ctx.Err())
	}
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil { // which is how bbolt reports a bad page
				err = fmt.Errorf("it is damaged: %v", cause)
			}
			<-s.turn
			done <- err
		}()
		if err = s.open(); err == nil {
			result, err = f(s.db)
		}
	}()
	select {
	case err := <-done:
		return result, s.explain(err)
	case <-ctx.Done():
		return none, s.explain(ctx.Err())
	}
}

func (s *file) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, bbolterrors.ErrTimeout):
		err = errors.New("another process is using it")
	case errors.Is(err, context.DeadlineExceeded):
		err = errors.New("the disk does not answer in time")
	}
	return fmt.Errorf("cannot use %s: %w", s.path, err)
}

func (s *file) open() error {
	switch {
	case s.closed:
		return os.ErrClosed
	case s.db != nil:
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	bolt, err := bbolt.Open(s.path, 0o600, &bbolt.Options{Timeout: lockWait})
	if err != nil {
		return err
	}
	defer func() {
		if s.db == nil {
			_ = bolt.Close()
		}
	}()
	s.db, err = loadDatabase(bolt)
	return err
}

func (s *file) Keys(ctx context.Context, prefix string) ([]string, error) {
	return use(ctx, s, func(db *database) (keys []string, _ error) {
		for key := range db.logs {
			if strings.HasPrefix(key, prefix) {
				keys = append(keys, key)
			}
		}
		return keys, nil
	})
}

func (s *file) Head(ctx context.Context, key string) (Head, error) {
	return use(ctx, s, func(db *database) (Head, error) { return db.logs[key].Head, nil })
}

func (s *file) Read(ctx context.Context, key string) ([][]byte, error) {
	return use(ctx, s, func(db *database) ([][]byte, error) { return db.read(key) })
}

func (s *file) Write(ctx context.Context, writes ...Write) []Result {
	results, err := use(ctx, s, func(db *database) ([]Result, error) { return db.write(writes) })
	if err != nil {
		results = make([]Result, len(writes))
		for i := range results {
			results[i].Err = err
		}
	}
	return results
}

// closeWait is how long Close waits for a disk that does not answer.
const closeWait = 2 * time.Second

func (s *file) Close() error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-time.After(closeWait):
		return s.explain(context.DeadlineExceeded)
	}
	db := s.db
	s.db, s.closed = nil, true
	if db == nil {
		return nil
	}
	err := db.bolt.Close()
	if err == nil && len(db.logs) == 0 {
		err = os.Remove(s.path) // since bbolt never shrinks a file
	}
	return s.explain(err)
}
