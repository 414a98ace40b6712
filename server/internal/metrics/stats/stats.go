// Package stats says what rooms and their connections report. It does not know
// who listens, so that a room can run where there is no Prometheus.
package stats

import (
	"time"

	"github.com/sortie-engine/sortie/net/wire"
)

// A Sink takes reports, from any goroutine. A server's is *metrics.Metrics.
type Sink interface {
	// Count adds n to a counter.
	Count(c Counter, n int)
	// Drop counts a dropped message.
	Drop(reason Drop)
	// Refuse counts a connection or a request that was refused.
	Refuse(reason wire.Reason)
	// ObserveTick notes how long one tick of one room took.
	ObserveTick(took time.Duration)
	// ObserveRoundTrip notes a sample of a connection's round trip.
	ObserveRoundTrip(roundTrip time.Duration)
	// ObserveSystem adds to a system's time, and to its count of runs that took longer than a tick.
	ObserveSystem(name string, took time.Duration, slowRuns int)
}

// A Counter is something that rooms count.
type Counter int

// The counters. Package metrics has the name and the meaning of each.
const (
	LateTicks Counter = iota
	DroppedTicks
	Snapshots
	States
	BytesSent
	BytesReceived
	Joins
	Resumes

	// Counters is how many there are.
	Counters
)

// A Drop is a reason for dropping a message.
type Drop string

// The reasons for dropping a message.
const (
	DropMalformed  Drop = "malformed"
	DropTooLarge   Drop = "too-large"
	DropRate       Drop = "rate"
	DropUnknown    Drop = "unknown"    // of a type that this server does not take there
	DropDenied     Drop = "denied"     // a request that its sender may not make
	DropBacklog    Drop = "backlog"    // a key change with too many behind it
	DropSuperseded Drop = "superseded" // a snapshot that a slow connection skipped
)

// Drops lists those reasons.
var Drops = []Drop{DropMalformed, DropTooLarge, DropRate, DropUnknown, DropDenied, DropBacklog, DropSuperseded}

// Discard is a Sink that keeps nothing.
var Discard Sink = discard{}

type discard struct{}

func (discard) Count(Counter, int)                       {}
func (discard) Drop(Drop)                                {}
func (discard) Refuse(wire.Reason)                       {}
func (discard) ObserveTick(time.Duration)                {}
func (discard) ObserveRoundTrip(time.Duration)           {}
func (discard) ObserveSystem(string, time.Duration, int) {}
