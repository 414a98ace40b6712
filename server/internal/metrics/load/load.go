// Package load works out how near a server is to the point at which its
// matches suffer. A load of 1 is as much as it should take.
//
// The processor's time says so before anyone notices, and late ticks say so
// when the server gets less of the processor than it seems to have. A burst of
// handshakes shows in both, and passes. So the load is read from the periods that
// have none, and a burst can only give reason to stop and look.
package load

import (
	"slices"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

const (
	// Every is how often a Meter should be given a sample.
	Every = 250 * time.Millisecond
	// window is how many quiet periods count: enough to hold several garbage collections.
	// A reading is settled once it has settledAt of them.
	window, settledAt = 8, 6
	// recentWindow is how many of the last periods, quiet or not, give a first impression.
	recentWindow = 4
	// staleAfter is how long a reading stands while there is no quiet period.
	staleAfter = 10 * time.Second

	// fullShare of the cores is a load of 1. Delay grows from about 85%.
	fullShare = 0.82
	// fullLate is the share of late ticks that is a load of 1.
	fullLate = 0.25

	// In seconds, about what a handshake takes, and what it does with a seat.
	handshakeCost, joinCost = 1e-3, 3e-3
	// A period is quiet if joins can have taken no more than quietShare of the cores.
	quietShare = 0.06
	// After a burst, up to maxCatchUp periods with no time to spare count as part of it.
	maxCatchUp = 3
	// busiest is the share of the cores that handshakes may bring the server up to.
	busiest = 0.97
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
	// Joins can come long after their handshakes, when newcomers have had to wait.
	Joins float64
	// Clients is how many the real-time rooms have now.
	Clients int
}

// Runaways is the part of a Sample that is due to rooms that are too slow by
// their own fault. It is no load, but it leaves fewer cores for the others.
type Runaways struct {
	CPU, Simulation  time.Duration
	Ticks, LateTicks float64
}

// A period is what was done between two samples. Its times are in seconds.
type period struct {
	length, cores               float64 // cores is multiplied by the length
	cpu, simulation             float64
	ticks, lateTicks, snapshots float64
	clients                     int // at its end
}

// A Meter turns samples into a load. Its methods are for any goroutine, and
// its zero value reads 0.
type Meter struct {
	mu            sync.Mutex
	last          Sample
	recent, quiet []period
	quietAt       time.Time // when the last quiet period ended
	quietRun      int       // how many of the last periods in a row were quiet
	catchUp       int       // how many more may be blamed on the last burst
}

// Add takes the next sample.
func (m *Meter) Add(now Sample) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now.CPU, now.Simulation = now.CPU-now.Runaways.CPU, now.Simulation-now.Runaways.Simulation
	now.Ticks, now.LateTicks = now.Ticks-now.Runaways.Ticks, now.LateTicks-now.Runaways.LateTicks
	then := m.last
	if m.last = now; then.At.IsZero() || !now.At.After(then.At) {
		return
	}
	length, joining := now.At.Sub(then.At).Seconds(), max(now.Handshakes-then.Handshakes, now.Joins-then.Joins)*joinCost
	all := float64(now.Cores) * length
	p := period{
		// A runaway is preempted, so the other rooms always have some of the cores.
		length: length, cores: max(all-(now.Runaways.CPU-then.Runaways.CPU).Seconds(), all/2),
		cpu: (now.CPU - then.CPU).Seconds(), simulation: (now.Simulation - then.Simulation).Seconds(),
		ticks: now.Ticks - then.Ticks, lateTicks: now.LateTicks - then.LateTicks, snapshots: now.Snapshots - then.Snapshots, clients: now.Clients,
	}
	m.recent = append(m.recent[max(len(m.recent)+1-recentWindow, 0):], p)
	switch {
	case joining > quietShare*all:
		m.quietRun, m.catchUp = 0, maxCatchUp
	case m.catchUp > 0 && p.cpu >= busiest*p.cores:
		m.catchUp--
	default:
		m.quietRun, m.catchUp = m.quietRun+1, 0
	}
	if m.quietRun > 1 { // the first after a burst has the last of the work that it put off
		p.cpu -= joining * handshakeCost / joinCost // its few handshakes may have been refusals
		// The time before a crowd came says little of what it costs.
		m.quiet = slices.DeleteFunc(m.quiet, func(old period) bool { return 5*old.clients < 4*p.clients })
		m.quiet, m.quietAt = append(m.quiet[max(len(m.quiet)+1-window, 0):], p), now.At
	}
}

// A Reading is the load once all the clients of real-time rooms are in a match,
// with those who came a moment ago or wait in a lobby.
type Reading struct {
	// Load is that of the quiet periods, and Recent that of the last second, handshakes and all.
	Load, Recent float64
	// NextRoom is what the ticks of one more room would add.
	NextRoom float64
	// Own says that the clients can be the cause, and not the rest of the program or of the machine.
	Own bool
	// Settled says that Load was measured lately, for long enough, and with about as many clients.
	Settled bool
	// Blind says that a burst of joins has brought far more clients than Load was measured with.
	Blind bool
	// Stale says that there has long been no quiet period.
	Stale bool

	used float64 // the share of the cores, as measured
}

// Handshakes returns how many a second each core has time for. seating says that
// they lead to new seats. Others are refusals, or players whose load is counted already.
func (r Reading) Handshakes(seating bool) float64 {
	switch {
	case seating:
		return (busiest - r.Load*fullShare) / joinCost
	case r.Settled:
		return (busiest - r.Load*fullShare) / handshakeCost
	}
	return (busiest - r.used) / handshakeCost
}

// Read returns the load with a number of clients.
func (m *Meter) Read(clients int) Reading {
	m.mu.Lock()
	defer m.mu.Unlock()
	recent := read(m.recent, clients)
	if len(m.quiet) == 0 {
		recent.Stale = true
		return recent
	}
	r := read(m.quiet, clients)
	r.Recent, r.Own, r.Stale = recent.Load, r.Own || recent.Own, m.last.At.Sub(m.quietAt) > staleAfter
	measured := m.quiet[len(m.quiet)-1].clients
	r.Blind = m.quietRun < recentWindow && 2*clients > 3*measured
	r.Settled = len(m.quiet) >= settledAt && !r.Stale && 20*clients <= 21*measured
	return r
}

func read(periods []period, clients int) (r Reading) {
	var sum period
	for _, p := range periods {
		sum.length, sum.cores, sum.cpu, sum.simulation = sum.length+p.length, sum.cores+p.cores, sum.cpu+p.cpu, sum.simulation+p.simulation
		sum.ticks, sum.lateTicks, sum.snapshots = sum.ticks+p.ticks, sum.lateTicks+p.lateTicks, sum.snapshots+p.snapshots
	}
	if sum.cores == 0 {
		return r
	}
	cores, used := sum.cores/sum.length, max(sum.cpu, 0)/sum.length
	simulation := min(max(sum.simulation, 0)/sum.length, used)
	sent := max(sum.snapshots/sum.length, 1)
	unsent := max(float64(clients)/proto.Step.Seconds()-sent, 0)
	cost := simulation/sent + min(max((used-simulation)/sent, leastSnapshotCost), mostSnapshotCost)
	r.Load = (used + unsent*cost) / cores / fullShare
	if used >= fewCores {
		r.Load = max(r.Load, sum.lateTicks/max(sum.ticks, 1)/fullLate)
	}
	rooms := max(sum.ticks/sum.length/proto.TickRate, 1)
	r.Recent, r.NextRoom, r.used = r.Load, simulation/rooms/cores/fullShare, used/cores
	r.Own = clients >= fewClients || clients > 0 && simulation >= lightSimulation*cores
	return r
}
