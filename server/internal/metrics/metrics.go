// Package metrics holds a server's Prometheus metrics. Every label comes from
// the code or from the names of systems, never from a client.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// Metrics is one server's metrics, in a registry of their own.
type Metrics struct {
	Registry *prometheus.Registry

	Players, Spectators, Rooms, Connections prometheus.Gauge
	Load, Overloaded, CertificateExpiry     prometheus.Gauge

	Redirects, Retries            prometheus.Counter
	Handshakes, FailedRecordings  prometheus.Counter
	RoomsArrived, FailedHandOvers prometheus.Counter

	// Rooms report these, through stats.Sink.
	counters                   [stats.Counters]prometheus.Counter
	tickSeconds, roundTrip     prometheus.Histogram
	systemSeconds, slowSystems *prometheus.CounterVec
	drops, refusals            *prometheus.CounterVec
}

// New returns metrics that are all zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	auto := promauto.With(registry)
	gauge := func(name, help string) prometheus.Gauge {
		return auto.NewGauge(prometheus.GaugeOpts{Name: "sortie_" + name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return auto.NewCounter(prometheus.CounterOpts{Name: "sortie_" + name + "_total", Help: help})
	}
	counters := func(name, label, help string) *prometheus.CounterVec {
		return auto.NewCounterVec(prometheus.CounterOpts{Name: "sortie_" + name + "_total", Help: help}, []string{label})
	}
	histogram := func(name, help string, first, factor float64) prometheus.Histogram {
		return auto.NewHistogram(prometheus.HistogramOpts{Name: "sortie_" + name, Help: help, Buckets: prometheus.ExponentialBuckets(first, factor, 10)})
	}
	m := &Metrics{
		Registry:        registry,
		Players:         gauge("players", "Seats taken, with those held for players who are away."),
		Spectators:      gauge("spectators", "Spectators in rooms."),
		Rooms:           gauge("rooms", "Rooms."),
		Connections:     gauge("connections", "Open connections to the game, over QUIC or WebSocket."),
		tickSeconds:     histogram("tick_seconds", "Time that one room's tick took.", 1e-6, 4),
		roundTrip:       histogram("round_trip_seconds", "Each connection's round trip, sampled once a second.", 0.002, 2),
		systemSeconds:   counters("system_seconds", "system", "Time spent in each system."),
		slowSystems:     counters("slow_systems", "system", "Times that a system ran for longer than a tick."),
		RoomsArrived:    counter("rooms_arrived", "Rooms taken up from the store."),
		FailedHandOvers: counter("failed_hand_overs", "Rooms that could not be stored when the server stopped, and were drained."),
		Redirects:       counter("redirects", "Clients sent to another node."),
		Retries:         counter("retries", "Handshakes asked to prove their address."),

		Load:              gauge("load", "How near the server is to all that it should take, which is 1."),
		Overloaded:        gauge("overloaded", "1 while load keeps the server from opening rooms."),
		CertificateExpiry: gauge("certificate_expiry_timestamp_seconds", "When the certificate in use expires."),
		Handshakes:        counter("handshakes", "TLS handshakes begun, over QUIC or TCP."),
		FailedRecordings:  counter("failed_recordings", "Matches whose replay could not be written whole."),

		counters: [...]prometheus.Counter{
			stats.LateTicks:     counter("late_ticks", "Ticks that ran more than a tick after their time."),
			stats.DroppedTicks:  counter("dropped_ticks", "Ticks given up after a stall."),
			stats.Snapshots:     counter("snapshots", "Snapshots sent."),
			stats.States:        counter("states", "Whole states sent."),
			stats.BytesSent:     counter("sent_bytes", "Bytes of messages sent, without QUIC's own."),
			stats.BytesReceived: counter("received_bytes", "Bytes of messages received, without QUIC's own."),
			stats.Joins:         counter("joins", "Players and spectators admitted."),
			stats.Resumes:       counter("resumes", "Seats resumed on a new connection."),
		},
		drops:    counters("drops", "reason", "Messages dropped."),
		refusals: counters("refusals", "reason", "Connections and requests refused or ended by the server."),
	}
	// A series must be there at 0, or an alert on its increase misses the first.
	for _, reason := range stats.Drops {
		m.drops.WithLabelValues(string(reason))
	}
	for _, reason := range refusals {
		m.refusals.WithLabelValues(string(reason))
	}
	return m
}

// CountDroppedLines adds the count of a log that can drop lines.
func (m *Metrics) CountDroppedLines(count func() uint64) {
	options := prometheus.CounterOpts{Name: "sortie_dropped_log_lines_total", Help: "Lines that the log's reader did not take."}
	m.Registry.MustRegister(prometheus.NewCounterFunc(options, func() float64 { return float64(count()) }))
}

// SetFlag sets a gauge to 1 or 0.
func SetFlag(gauge prometheus.Gauge, on bool) {
	if on {
		gauge.Set(1)
	} else {
		gauge.Set(0)
	}
}
