package bots

import (
	"math"
	"time"

	"github.com/sortie-engine/sortie/net/wire"
)

// A Summary is what the bots saw. It is the output of "sortie bots --json", so
// its keys stay. Rates, delays and cycles count from when all had joined;
// faults count from the start.
type Summary struct {
	Joined   int                 `json:"joined"`
	Refused  int                 `json:"refused"`
	Refusals map[wire.Reason]int `json:"refusals"`
	Rooms    int                 `json:"rooms"`
	Matches  int                 `json:"matches"`
	Wave     int                 `json:"wave"` // the highest reached
	Seconds  float64             `json:"seconds"`

	Disconnects int64 `json:"disconnects"` // connections lost, resumed or not
	Lost        int   `json:"lost"`        // bots with no server at the end
	Desyncs     int64 `json:"desyncs"`
	Failure     error `json:"-"` // the last refusal, or why a bot was lost

	SnapshotsPerSecond float64 `json:"snapshots_per_s"`
	BytesPerSnapshot   float64 `json:"bytes_per_snapshot"`
	TicksPerSecond     float64 `json:"ticks_per_s"`
	InputDelayP50      float64 `json:"input_delay_p50_ms"`
	InputDelayP99      float64 `json:"input_delay_p99_ms"`
	MissedCycles       int64   `json:"missed_cycles"`
	ForcedCycles       int64   `json:"forced_cycles"`
}

func (s *Summary) measure(before, after []reading, elapsed time.Duration) {
	var snapshots, bytes, ticks int64
	for i, b := range after {
		a := before[i]
		snapshots += b.Snapshots - a.Snapshots
		bytes += b.SnapshotBytes - a.SnapshotBytes
		ticks += b.ticks - a.ticks
		s.MissedCycles += b.MissedCycles - a.MissedCycles
		s.ForcedCycles += b.ForcedCycles - a.ForcedCycles
		s.Disconnects += b.Disconnects
		s.Desyncs += b.Desyncs
	}
	playerSeconds := float64(len(after)) * elapsed.Seconds()
	s.Seconds = ratio(elapsed.Seconds(), 1)
	s.SnapshotsPerSecond = ratio(float64(snapshots), playerSeconds)
	s.BytesPerSnapshot = ratio(float64(bytes), float64(snapshots))
	s.TicksPerSecond = ratio(float64(ticks), playerSeconds)
}

// ratio returns a/b to two decimal places, or 0 if b is.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return math.Round(a/b*100) / 100
}
