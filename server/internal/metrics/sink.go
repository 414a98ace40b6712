package metrics

import (
	"time"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// Count is part of stats.Sink.
func (m *Metrics) Count(c stats.Counter, n int) { m.counters[c].Add(float64(n)) }

// Drop is part of stats.Sink.
func (m *Metrics) Drop(reason stats.Drop) { m.drops.WithLabelValues(string(reason)).Inc() }

// Refuse is part of stats.Sink.
func (m *Metrics) Refuse(reason wire.Reason) { m.refusals.WithLabelValues(string(reason)).Inc() }

// ObserveTick is part of stats.Sink.
func (m *Metrics) ObserveTick(took time.Duration) { m.tickSeconds.Observe(took.Seconds()) }

// ObserveRoundTrip is part of stats.Sink.
func (m *Metrics) ObserveRoundTrip(roundTrip time.Duration) { m.roundTrip.Observe(roundTrip.Seconds()) }

// ObserveSystem is part of stats.Sink. A report of nothing starts the count of slow runs at 0.
func (m *Metrics) ObserveSystem(name string, took time.Duration, slowRuns int) {
	if took > 0 {
		m.systemSeconds.WithLabelValues(name).Add(took.Seconds())
	}
	if took == 0 || slowRuns > 0 {
		m.slowSystems.WithLabelValues(name).Add(float64(slowRuns))
	}
}
