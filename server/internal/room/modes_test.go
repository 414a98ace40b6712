package room

import (
	"testing"
	"time"

	"github.com/sortie-engine/sortie/net/wire"
)

func TestCountDown(t *testing.T) {
	var m modes
	for i, step := range []struct {
		at             time.Duration
		ready, waiting int
		start, changed bool
		left           time.Duration
	}{
		{0, 0, 0, false, false, 0},
		{time.Second, 1, 1, false, true, lobbyWait},
		{2 * time.Second, 0, 2, false, true, 0},
		{time.Minute, 1, 2, false, true, lobbyWait},
		{time.Minute + time.Second, 2, 1, false, false, lobbyWait - time.Second},
		{time.Minute + time.Second, 2, 0, true, false, lobbyWait - time.Second},
		{time.Minute + lobbyWait, 1, 1, true, false, time.Millisecond},
	} {
		now := epoch.Add(step.at)
		start, changed := m.countDown(now, step.ready, step.waiting)
		if start != step.start || changed != step.changed || m.countdown(now) != step.left {
			t.Errorf("step %d: start %v, changed %v, %v left", i, start, changed, m.countdown(now))
		}
	}
}

func TestGameOverOutranksAPause(t *testing.T) {
	var m modes
	m.set(wire.Playing, epoch)
	m.WantPause = true
	if m.next(false) != wire.Paused || m.next(true) != wire.GameOver {
		t.Errorf("next is %v, or %v if all are dead", m.next(false), m.next(true))
	}
	m.set(wire.GameOver, epoch)
	if m.WantPause || m.running() || !m.showingResults(epoch.Add(resultsTime-1)) || m.showingResults(epoch.Add(resultsTime)) {
		t.Errorf("after game over: %+v", m)
	}
}
