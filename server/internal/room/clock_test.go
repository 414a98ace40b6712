package room

import (
	"testing"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

var epoch = time.Unix(1000, 0)

func TestPaceKeepsItsPhaseAndNeverDrifts(t *testing.T) {
	p := clock{epoch: epoch, phase: 2}
	p.start(epoch)
	first := p.due()
	for range 72_000 {
		if early, _ := p.cyclesDue(p.due().Add(-1)); early != 0 {
			t.Fatal("a cycle is owed before it is due")
		}
		if cycles, skipped := p.cyclesDue(p.due()); cycles != 1 || skipped != 0 || p.finish(p.due()) {
			t.Fatalf("on time, %d cycles are owed and %d skipped, or it is late", cycles, skipped)
		}
	}
	if p.end%proto.TicksPerCycle != 2 || p.due().Sub(first) != time.Hour {
		t.Errorf("an hour of cycles took %v, and ends at tick %d", p.due().Sub(first), p.end)
	}
}

func TestPaceSkipsMostOfAStall(t *testing.T) {
	p := clock{epoch: epoch}
	p.start(epoch)
	now := p.due().Add(time.Second)
	cycles, skipped := p.cyclesDue(now)
	if cycles != maxCatchUp || skipped != 21-maxCatchUp {
		t.Fatalf("%d cycles are owed and %d skipped", cycles, skipped)
	}
	for i := range cycles {
		if late := p.finish(now); late != (i < cycles-1) {
			t.Errorf("cycle %d: late is %v", i, late)
		}
	}
}

func TestPaceCountsInputsFromTheTickAtWhichTheyCame(t *testing.T) {
	p := clock{epoch: epoch}
	p.start(epoch)
	for ms, want := range map[time.Duration]uint32{-100: 0, 16: 0, 17: 1, 34: 2, 500: 2} {
		if got := p.passed(epoch.Add(ms * time.Millisecond)); got != want {
			t.Errorf("at %d ms, %d ticks have passed; want %d", ms, got, want)
		}
	}
}
