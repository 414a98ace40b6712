package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Storage is the metrics of keeping rooms in the store.
type Storage struct {
	Bytes, Failures, Unloadable prometheus.Counter
	Unstored                    prometheus.Gauge
}

// AddStorage registers them.
func (m *Metrics) AddStorage() *Storage {
	auto := promauto.With(m.Registry)
	counter := func(name, help string) prometheus.Counter {
		return auto.NewCounter(prometheus.CounterOpts{Name: "sortie_" + name + "_total", Help: help})
	}
	return &Storage{
		Bytes:      counter("stored_bytes", "Bytes of checkpoints, journals and claims written to the store."),
		Failures:   counter("failed_store_writes", "Writes of a room that the store did not take."),
		Unloadable: counter("unloadable_rooms", "Stored rooms that this process could not load, and left in the store."),
		Unstored:   auto.NewGauge(prometheus.GaugeOpts{Name: "sortie_unstored_rooms", Help: "Rooms whose last write to the store failed."}),
	}
}
