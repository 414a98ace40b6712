package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Results is the metrics of delivering results, each by its receiver: scores, hook or url.
type Results struct {
	Delivered, Failures, Dropped *prometheus.CounterVec
	Waiting                      *prometheus.GaugeVec
}

// AddResults registers them.
func (m *Metrics) AddResults() *Results {
	auto, by := promauto.With(m.Registry), []string{"receiver"}
	counter := func(name, help string) *prometheus.CounterVec {
		return auto.NewCounterVec(prometheus.CounterOpts{Name: "sortie_" + name + "_total", Help: help}, by)
	}
	return &Results{
		Delivered: counter("delivered_results", "Results of matches that a receiver has taken."),
		Failures:  counter("failed_deliveries", "Attempts to deliver a result that failed, and will be repeated."),
		Dropped:   counter("dropped_results", "Results that were given up, after three days or because too many were waiting."),
		Waiting:   auto.NewGaugeVec(prometheus.GaugeOpts{Name: "sortie_waiting_results", Help: "Results that this process has yet to deliver."}, by),
	}
}

// Show has a receiver's series start at 0.
func (r *Results) Show(receiver string) {
	r.Delivered.WithLabelValues(receiver)
	r.Failures.WithLabelValues(receiver)
	r.Dropped.WithLabelValues(receiver)
	r.Waiting.WithLabelValues(receiver)
}
