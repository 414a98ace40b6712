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
	overloadedAt, relievedAt = 100, 92
	relievedFor              = 3 * time.Second
	// Up to crowdedAt, friends still get into the rooms that there are. No room is opened that would pass it.
	crowdedAt = 105

	// Nobody is turned away on a reading that has not settled. They wait while
	// handshakes pause for settleFor, and up to maxSettles times.
	settleFor, maxSettles = 5 * load.Every, 4
)

// A Door is the queue of handshakes.
type Door interface {
	// Pause holds the queue up for a time.
	Pause(time.Duration)
	// Pace tells it how many handshakes a second each core has time for.
	Pace(perCore float64)
}

// UseDoor lets the matchmaker slow the queue. Call it before Measure.
func (m *Matchmaker) UseDoor(d Door) { m.pressure.door = d }

// pressure is what a matchmaker knows of its server's load.
type pressure struct {
	meter      load.Meter
	runaways   runaways
	door       Door
	clients    int // of real-time rooms
	joins      int // the matchmaker's, at the last sample
	percent    int // 0 unless those are its cause
	overloaded bool
	unsure     bool      // it may be overloaded, and the reading has yet to settle
	high       time.Time // when the load was last too high for relief
	settles    time.Time // when the door's last pause ends
}

// Measure takes a sample of what the server has done. Call it every load.Every.
func (m *Matchmaker) Measure(sample load.Sample) {
	p := &m.pressure
	sample.Runaways = p.runaways.measure(m.openRooms(), sample.CPU)
	m.mu.Lock()
	defer m.mu.Unlock()
	sample.Joins, sample.Clients = float64(m.joins), p.clients
	p.meter.Add(sample)
	was := p.overloaded
	reading := m.weigh()
	if p.overloaded != was {
		m.directory.Announce()
	}
	if p.overloaded && reading.Stale { // a crowd at the door must not hide that there is room again
		p.pause()
	}
	pace := math.Inf(1)
	if reading.Own && !m.limits.NoShedding {
		pace = reading.Handshakes(m.joins != p.joins)
	}
	p.door.Pace(pace)
	p.joins = m.joins
}

// weigh brings the load up to date. The caller has the lock.
func (m *Matchmaker) weigh() load.Reading {
	p, gauges := &m.pressure, m.metrics
	r := p.meter.Read(p.clients)
	percent := func(load float64) int {
		if !r.Own {
			return 0
		}
		return int(math.Round(100 * load))
	}
	p.percent = percent(r.Load)
	noRoom := percent(r.Load+r.NextRoom) >= crowdedAt
	if p.percent >= relievedAt || noRoom {
		p.high = time.Now()
	}
	sheds, full := !m.limits.NoShedding && r.Own, p.percent >= overloadedAt || noRoom
	p.overloaded = sheds && (full && r.Settled || p.overloaded && time.Since(p.high) < relievedFor)
	p.unsure = sheds && !p.overloaded && (full || percent(r.Recent) >= overloadedAt && r.Blind)
	gauges.Load.Set(r.Load)
	metrics.SetFlag(gauges.Overloaded, p.overloaded)
	return r
}

// pause stops handshakes for a while, unless they are stopped, and returns until when. The caller has the lock.
func (p *pressure) pause() time.Time {
	if now := time.Now(); !now.Before(p.settles) {
		p.settles = now.Add(settleFor)
		p.door.Pause(settleFor)
	}
	return p.settles
}

func (m *Matchmaker) unsure() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.pressure.unsure
}

// settle has a newcomer wait until it is known whether the server is overloaded. It says whether that is known.
func (m *Matchmaker) settle() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	for range maxSettles {
		if !m.pressure.unsure {
			break
		}
		until := m.pressure.pause()
		m.mu.Unlock()
		time.Sleep(time.Until(until))
		m.mu.Lock()
	}
	return !m.pressure.unsure
}
