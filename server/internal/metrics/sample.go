package metrics

import (
	"runtime"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"

	"github.com/sortie-engine/sortie/server/internal/metrics/load"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// Sample returns the figures that load is worked out from.
func (m *Metrics) Sample() load.Sample {
	count := func(c prometheus.Counter) float64 { return collect(c).GetCounter().GetValue() }
	ticks, dropped := collect(m.tickSeconds).GetHistogram(), count(m.counters[stats.DroppedTicks])
	return load.Sample{
		At: time.Now(), Cores: min(runtime.GOMAXPROCS(0), runtime.NumCPU()), CPU: load.ProcessCPU(),
		Simulation: time.Duration(ticks.GetSampleSum() * float64(time.Second)),
		Ticks:      float64(ticks.GetSampleCount()) + dropped, LateTicks: count(m.counters[stats.LateTicks]) + dropped,
		Snapshots: count(m.counters[stats.Snapshots]), Handshakes: count(m.Handshakes),
	}
}

func collect(metric prometheus.Metric) *dto.Metric {
	value := new(dto.Metric)
	_ = metric.Write(value) // counters and histograms never fail
	return value
}
