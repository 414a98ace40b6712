// Package logqueue stands between a log and a reader that may stall or go, so
// that nothing which logs ever waits.
package logqueue

import (
	"bytes"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxBytes = 1 << 20 // waiting to be written
	// closeWithin is how long Close waits for the reader.
	closeWithin = time.Second
)

// A Queue is a writer that takes a line at a time, and drops what does not fit.
type Queue struct {
	to      io.Writer
	dropped atomic.Uint64

	mu      sync.Mutex
	waiting [][]byte
	size    int
	writer  chan struct{} // closed when the writer ends; nil while there is none
}

// New returns an empty queue.
func New(to io.Writer) *Queue { return &Queue{to: to} }

// A Handler writes to a Queue. A server that is given one reports what it drops.
type Handler struct {
	slog.Handler
	*Queue
}

// Dropped returns how many lines did not fit, or could not be written.
func (q *Queue) Dropped() uint64 { return q.dropped.Load() }

func (q *Queue) Write(line []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.size+len(line) > maxBytes {
		q.dropped.Add(1)
		return len(line), nil
	}
	q.waiting, q.size = append(q.waiting, bytes.Clone(line)), q.size+len(line)
	if q.writer == nil {
		q.writer = make(chan struct{})
		go q.write(q.writer)
	}
	return len(line), nil
}

func (q *Queue) write(done chan struct{}) {
	defer close(done)
	for line := q.next(); line != nil; line = q.next() {
		if _, err := q.to.Write(line); err != nil {
			q.dropped.Add(1)
		}
	}
}

// next returns the oldest line. If there is none, the writer must end.
func (q *Queue) next() []byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		q.waiting, q.writer = nil, nil
		return nil
	}
	line := q.waiting[0]
	q.waiting, q.size = q.waiting[1:], q.size-len(line)
	return line
}

// Close gives the last lines a moment to be written.
func (q *Queue) Close() {
	q.mu.Lock()
	writer := q.writer
	q.mu.Unlock()
	if writer != nil {
		select {
		case <-writer:
		case <-time.After(closeWithin):
		}
	}
}
