package load_test

import (
	"testing"
	"time"

	"github.com/sortie-engine/sortie/server/internal/metrics/load"
)

func TestWhatIsOverload(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		second  load.Sample
		clients int
		want    bool
	}{
		"half a core":                {load.Sample{Cores: 1, CPU: 500 * ms, Snapshots: 8000}, 400, false},
		"most of a core":             {load.Sample{Cores: 1, CPU: 850 * ms, Snapshots: 14000}, 700, true},
		"the same on two":            {load.Sample{Cores: 2, CPU: 850 * ms, Snapshots: 14000}, 700, false},
		"lobbies that will not fit":  {load.Sample{Cores: 1, CPU: 350 * ms, Snapshots: 5000}, 1000, true},
		"a crowd that has just come": {load.Sample{Cores: 1, CPU: 500 * ms, Snapshots: 8000}, 700, true},
		"a burst of joins that fit":  {load.Sample{Cores: 1, CPU: 450 * ms, Snapshots: 1500, Handshakes: 250}, 300, false},
		"a few heavy rooms":          {load.Sample{Cores: 1, CPU: 900 * ms, Simulation: 700 * ms, Snapshots: 240}, 12, true},
		"heavy rooms yet to start":   {load.Sample{Cores: 1, CPU: 450 * ms, Simulation: 400 * ms, Snapshots: 120}, 12, true},
		"throttled to half a core":   {load.Sample{Cores: 2, CPU: 500 * ms, Snapshots: 9000, Ticks: 7000, LateTicks: 5000}, 500, true},
		"a few on a busy machine":    {load.Sample{Cores: 2, CPU: 300 * ms, Snapshots: 100, Ticks: 600, LateTicks: 600}, 40, false},
		"a few in a busy program":    {load.Sample{Cores: 2, CPU: 2000 * ms, Simulation: 20 * ms, Snapshots: 800}, 40, false},
		"a system that sleeps":       {load.Sample{Cores: 1, CPU: 10 * ms, Simulation: 1000 * ms, Ticks: 60, LateTicks: 60}, 1, false},
		"agents in lockstep, alone":  {load.Sample{Cores: 1, CPU: 1000 * ms, Simulation: 600 * ms, Snapshots: 9000}, 0, false},
		"a stall with little to do":  {load.Sample{Cores: 1, CPU: 100 * ms, Snapshots: 2000, Ticks: 1500, LateTicks: 1500}, 120, false},
	} {
		var m load.Meter
		start := time.Now()
		m.Add(load.Sample{At: start})
		c.second.At = start.Add(time.Second)
		m.Add(c.second)
		if r := m.Read(c.clients); (r.Load >= 1 && r.Own) != c.want {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestLoadIsForgottenAfterTwoSeconds(t *testing.T) {
	var m load.Meter
	start := time.Now()
	for i := range 14 {
		m.Add(load.Sample{At: start.Add(time.Duration(i) * load.Every), Cores: 1, CPU: time.Duration(min(i, 5)) * load.Every})
		if got := m.Read(0).Load; i == 5 && got < 1 || i == 13 && got != 0 {
			t.Errorf("load %.2f after %d samples", got, i)
		}
	}
}

func TestWorkTakesProcessorTime(t *testing.T) {
	start, before := time.Now(), load.ProcessCPU()
	for load.ProcessCPU() < before+5*time.Millisecond {
		if time.Since(start) > time.Minute {
			t.Fatal("the time stands still")
		}
	}
}
