package transport

import (
	"testing"
	"time"
)

// A pipe takes bytes at a rate and after a delay, and has a buffer without end.
// flow sends snapshots through one as a room does, each as large as the window
// allows, and returns how many went out and how late the last 100 were at worst.
func flow(roundTrip time.Duration, bytesPerSecond, wanted int) (sent int, worst time.Duration) {
	const step = 50 * time.Millisecond
	r := receipts{window: firstWindow}
	start := time.Now()
	free := start // when the pipe's buffer is empty
	var receipt time.Time
	for n := range 600 {
		now := start.Add(time.Duration(n) * step)
		if !receipt.IsZero() && !receipt.After(now) {
			r.got(receipt)
			receipt = time.Time{}
		}
		if r.overdue(now) != nil {
			continue
		}
		smoothed, window := r.path()
		size := min(wanted, window*int(step)/int(max(smoothed, step)))
		if free.Before(now) {
			free = now
		}
		free = free.Add(time.Duration(size) * time.Second / time.Duration(bytesPerSecond))
		if r.sent(size, true, now) {
			receipt = free.Add(roundTrip)
		}
		sent++
		if n >= 500 {
			worst = max(worst, free.Sub(now))
		}
	}
	return sent, worst
}

func TestReceiptsHoldBackOnlyWhatWouldQueue(t *testing.T) {
	for _, roundTrip := range []time.Duration{time.Millisecond, 150 * time.Millisecond, 450 * time.Millisecond} {
		if sent, _ := flow(roundTrip, 1e6, 5000); sent != 600 {
			t.Errorf("at %v a wide pipe was sent %d of 600", roundTrip, sent)
		}
		// Unchecked, this one would be 100 s behind by the end.
		if sent, late := flow(roundTrip, 20_000, 5000); sent < 300 || late > 600*time.Millisecond {
			t.Errorf("at %v a narrow pipe was sent %d of 600, up to %v late", roundTrip, sent, late)
		}
	}
}
