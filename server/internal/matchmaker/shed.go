package matchmaker

import (
	"math"
	"time"

	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/metrics/load"
)

// What load does to newcomers, in percent. Seats that are taken or held are
// never given up for it.
const (
	// From overloadedAt, no room is opened until the load has stayed below
	// relievedAt for a while: who is let in during a lull stays after it.
	overloadedAt, relievedAt = 100, 90
	relievedFor              = 3 * time.Second
	// Up to crowdedAt, friends still get into the rooms that there are.
	crowdedAt = 115
)

// pressure is what a matchmaker knows of its server's load.
type pressure struct {
	meter      load.Meter
	runaways   runaways
	clients    int // of real-time rooms
	percent    int // 0 unless those are its cause
	overloaded bool
	high       time.Time // when the load was last too high for relief
}

// Measure takes a sample of what the server has done. Call it every load.Every.
func (m *Matchmaker) Measure(sample load.Sample) {
	sample.Runaways = m.pressure.runaways.measure(m.openRooms(), sample.CPU)
	m.pressure.meter.Add(sample)
	m.mu.Lock()
	defer m.mu.Unlock()
	was := m.pressure.overloaded
	m.weigh()
	if m.pressure.overloaded != was {
		m.directory.Announce()
	}
}

// weigh brings the load up to date. The caller has the lock.
func (m *Matchmaker) weigh() {
	p, gauges := &m.pressure, m.metrics
	measured, own := p.meter.Load(p.clients)
	p.percent = 0
	if own {
		p.percent = int(math.Round(100 * measured))
	}
	if p.percent >= relievedAt {
		p.high = time.Now()
	}
	p.overloaded = !m.limits.NoShedding && own && (p.percent >= overloadedAt || p.overloaded && time.Since(p.high) < relievedFor)
	gauges.Load.Set(measured)
	metrics.SetFlag(gauges.Overloaded, p.overloaded)
}
