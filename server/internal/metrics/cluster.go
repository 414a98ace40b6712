package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Cluster is the metrics that only a node of a cluster has.
type Cluster struct {
	DirectoryUp, Unreachable, UnreachablePeers, DifferingPeers prometheus.Gauge
}

// AddCluster registers them.
func (m *Metrics) AddCluster() *Cluster {
	gauge := func(name, help string) prometheus.Gauge {
		return promauto.With(m.Registry).NewGauge(prometheus.GaugeOpts{Name: "sortie_" + name, Help: help})
	}
	return &Cluster{
		DirectoryUp:      gauge("directory_up", "1 while the node is registered in the room directory on NATS."),
		Unreachable:      gauge("unreachable", "1 while most other nodes cannot reach this one at its advertised address."),
		UnreachablePeers: gauge("unreachable_peers", "Other nodes that this one cannot reach."),
		DifferingPeers:   gauge("differing_peers", "Other nodes with different plugins, tuning or join keys."),
	}
}
