package transport

import (
	"sync"
	"time"
)

const (
	askEvery = 100 * time.Millisecond
	// maxQueue is how much later than the quickest a receipt may be before
	// datagrams are held back.
	maxQueue = 150 * time.Millisecond
	// firstWait stands for the quickest receipt, until there has been one.
	firstWait = 350 * time.Millisecond
	// drift lets the quickest receipt be forgotten, for a route that has become longer.
	drift = 2 * time.Millisecond

	minWindow, firstWindow, maxWindow = 2 << 10, 32 << 10, 1 << 20
)

// receipts keep datagrams from queueing on a WebSocket. The buffers between
// two programs hold minutes of snapshots before a write blocks, so only the
// peer can tell that it is behind: it is asked for one receipt at a time.
type receipts struct {
	mu       sync.Mutex
	asked    time.Time
	arrival  chan struct{} // closed by the receipt; nil if none is owed
	bytes    int           // sent since the last was asked for
	quickest time.Duration
	smoothed time.Duration
	window   int
}

// sent notes a datagram, and says whether it should ask for a receipt.
func (r *receipts) sent(size int, endsBatch bool, now time.Time) (ask bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bytes += size
	if !endsBatch || r.arrival != nil || now.Sub(r.asked) < askEvery {
		return false
	}
	r.asked, r.arrival, r.bytes = now, make(chan struct{}), size
	return true
}

// overdue returns what to wait for before sending more, or nil.
func (r *receipts) overdue(now time.Time) <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	expected := r.quickest
	if r.smoothed == 0 {
		expected = firstWait
	}
	if now.Sub(r.asked) <= expected+maxQueue {
		return nil
	}
	return r.arrival
}

// got notes a receipt, and says whether one was owed. The window halves when
// they come late, and otherwise grows while it is used.
func (r *receipts) got(now time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.arrival == nil {
		return false
	}
	close(r.arrival)
	r.arrival = nil
	took := max(now.Sub(r.asked), time.Microsecond)
	if r.smoothed == 0 {
		r.quickest, r.smoothed = took, took
	}
	r.quickest = min(r.quickest+drift, took)
	r.smoothed += (took - r.smoothed) / 8
	if took > r.quickest+maxQueue {
		r.window = max(r.window/2, minWindow)
	} else if r.bytes > r.window/8 {
		r.window = min(r.window+r.window/8, maxWindow)
	}
	return true
}

func (r *receipts) path() (roundTrip time.Duration, window int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.smoothed, r.window
}
