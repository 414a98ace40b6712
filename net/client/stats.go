package client

import (
	"math"
	"time"
)

// A Report tells of trouble that the client has dealt with.
type Report struct {
	Kind ReportKind
	// Cycles is how many were missed or forced, or by how many the clock was off.
	Cycles int
}

// A ReportKind says what a Report is about.
type ReportKind string

// The kinds of report.
const (
	CyclesMissed ReportKind = "cycles missed" // nothing arrived in them
	CycleForced  ReportKind = "cycle forced"  // the alarm moved the clock on
	ClockAhead   ReportKind = "clock ahead"   // it had been forced too far, and was put back
	ClockBehind  ReportKind = "clock behind"  // it had not been forced far enough
	EventsLost   ReportKind = "events lost"   // the client was away for longer than the server keeps them
	Desync       ReportKind = "desync"        // the view was wrong, and a whole state was asked for
)

// Stats describes the link, and counts what has happened since Dial.
type Stats struct {
	// RoundTrip is smoothed, and 0 while resuming.
	RoundTrip time.Duration
	// Loss is the share of recent cycles that were missed: about the last 100.
	Loss float64

	// Snapshots counts the cycles that arrived, and SnapshotBytes the size of
	// every snapshot.
	Snapshots, SnapshotBytes int64

	// These count Reports; the first two sum their cycles.
	MissedCycles, ForcedCycles int64
	ClockAhead, ClockBehind    int64
	EventsLost, Desyncs        int64

	// Disconnects counts the connections that were lost, resumed or not.
	Disconnects int64

	// These count what a slow reader lost from full queues.
	DroppedViews, DroppedData, DroppedMsgs int64
}

// Stats returns the figures as they stand.
func (c *Client) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.stats
	if c.conn != nil {
		s.RoundTrip, _ = c.conn.Path()
	}
	return s
}

// count notes a snapshot that came the given number of cycles after the last.
func (s *Stats) count(passed int64) {
	const keep = 0.99
	s.Snapshots++
	s.Loss = (1 - (1-s.Loss)*math.Pow(keep, float64(passed-1))) * keep
}

func (c *Client) report(r Report) {
	switch r.Kind {
	case CyclesMissed:
		c.stats.MissedCycles += int64(r.Cycles)
	case CycleForced:
		c.stats.ForcedCycles += int64(r.Cycles)
	case ClockAhead:
		c.stats.ClockAhead++
	case ClockBehind:
		c.stats.ClockBehind++
	case EventsLost:
		c.stats.EventsLost++
	case Desync:
		c.stats.Desyncs++
	}
	c.log.Debug(string(r.Kind), "cycles", r.Cycles, "cycle", c.clock.cycle)
	c.pushData(r)
}
