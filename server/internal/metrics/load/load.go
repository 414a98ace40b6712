// Package load works out how near a server is to the point at which its
// matches suffer. A load of 1 is as much as it should take.
//
// The processor's time says so before anyone notices, and late ticks say so
// when the server gets less of the processor than it seems to have.
package load

import (
	"sync"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

const (
	// Every is how often a Meter should be given a sample.
	Every = 250 * time.Millisecond
	// window is how many of those periods count: enough to hold several garbage collections.
	window = 4

	// fullShare of the cores is a load of 1. Delay grows from about 80%, and
	// telling newcomers that there is no room takes some too.
	fullShare = 0.6
	// fullLate is the share of late ticks that is a load of 1.
	fullLate = 0.25

	// handshakeCost, in seconds, is taken off for each handshake, since a
	// burst of them passes and the players do not.
	handshakeCost = 1e-3
	// A snapshot that is yet to be sent is taken to cost what the others do,
	// within these bounds in seconds: a few of them bear all the fixed costs.
	leastSnapshotCost, mostSnapshotCost = 20e-6, 70e-6

	// A server with less than this to do is not the cause of its load, and
	// turning players away would not help.
	fewClients, fewCores, lightSimulation = 100, 0.2, 0.25
)

// A Sample is what a server has done since it started.
type Sample struct {
	At         time.Time
	Cores      int
	CPU        time.Duration // of the whole process
	Simulation time.Duration // in ticks, by the wall clock
	// Ticks and LateTicks include those that were dropped.
	Ticks, LateTicks      float64
	Snapshots, Handshakes float64
	Runaways              Runaways
}

// Runaways is the part of a Sample that is due to rooms that are too slow by
// their own fault. It is no load, but it leaves fewer cores for the others.
type Runaways struct {
	CPU, Simulation  time.Duration
	Ticks, LateTicks float64
}

// A Meter turns samples into a load. Its methods are for any goroutine, and
// its zero value reads 0.
type Meter struct {
	mu      sync.Mutex
	samples []Sample
	// Of the window:
	cores, used, simulation float64 // in cores
	snapshots               float64 // a second
	late                    float64 // a share of the ticks
}

// Add takes the next sample.
func (m *Meter) Add(now Sample) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now.CPU, now.Simulation = now.CPU-now.Runaways.CPU, now.Simulation-now.Runaways.Simulation
	now.Ticks, now.LateTicks = now.Ticks-now.Runaways.Ticks, now.LateTicks-now.Runaways.LateTicks
	m.samples = append(m.samples[max(len(m.samples)-window, 0):], now)
	then := m.samples[0]
	seconds := now.At.Sub(then.At).Seconds()
	if seconds <= 0 {
		return
	}
	// A runaway is preempted, so the other rooms always have some of the cores.
	m.cores = max(float64(now.Cores)-(now.Runaways.CPU-then.Runaways.CPU).Seconds()/seconds, float64(now.Cores)/2)
	m.used = max((now.CPU-then.CPU).Seconds()-(now.Handshakes-then.Handshakes)*handshakeCost, 0) / seconds
	m.simulation = min(max(now.Simulation-then.Simulation, 0).Seconds()/seconds, m.used)
	m.snapshots = (now.Snapshots - then.Snapshots) / seconds
	m.late = (now.LateTicks - then.LateTicks) / max(now.Ticks-then.Ticks, 1)
}

// Load returns the load once all the clients of real-time rooms are in a match,
// with those who came a moment ago or wait in a lobby. own says whether they
// can be its cause, and not the rest of the program or of the machine.
func (m *Meter) Load(clients int) (load float64, own bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.cores == 0 {
		return 0, false
	}
	sent := max(m.snapshots, 1)
	unsent := max(float64(clients)/proto.Step.Seconds()-sent, 0)
	cost := m.simulation/sent + min(max((m.used-m.simulation)/sent, leastSnapshotCost), mostSnapshotCost)
	load = (m.used + unsent*cost) / m.cores / fullShare
	if m.used >= fewCores {
		load = max(load, m.late/fullLate)
	}
	return load, clients >= fewClients || clients > 0 && m.simulation >= lightSimulation*m.cores
}
