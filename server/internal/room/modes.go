package room

import (
	"time"

	"github.com/sortie-engine/sortie/net/wire"
)

const (
	// lobbyWait is how long those who are ready wait for those who are not.
	lobbyWait = 15 * time.Second
	// resultsTime is how long a draining room stays open after game over.
	resultsTime = 5 * time.Second
	// drainPause is how long a match may stay paused once the server is stopping.
	drainPause = 5 * time.Second
)

// modes is a room's mode, and what is about to change it. It is plain data.
type modes struct {
	Mode      wire.Mode
	WantPause bool      // at the end of this cycle
	StartsBy  time.Time // when the lobby stops waiting; zero while nobody is ready
	Since     time.Time // the last change of Mode
	Draining  bool
	StopsBy   time.Time     // when a drain ends the match; zero if it has no limit
	Stalled   time.Duration // the time spent paused while draining
	// Waiting says that the room has just been taken up, and stands still for its
	// players. ShownPaused says that this is taking long.
	Waiting, ShownPaused bool
	WaitsUntil           time.Time
}

func (m *modes) set(mode wire.Mode, now time.Time) {
	m.Mode, m.WantPause, m.StartsBy, m.Since = mode, mode == wire.Paused, time.Time{}, now
}

// running says whether a match has started and not ended.
func (m *modes) running() bool { return m.Mode == wire.Playing || m.Mode == wire.Paused }

// ticking says whether game time passes.
func (m *modes) ticking() bool { return m.Mode == wire.Playing && !m.Waiting }

// shown returns the mode that clients are told.
func (m *modes) shown() wire.Mode {
	if m.Mode == wire.Playing && m.ShownPaused {
		return wire.Paused
	}
	return m.Mode
}

// showingResults says whether the players have yet to read how their match ended.
func (m *modes) showingResults(now time.Time) bool {
	return m.Mode == wire.GameOver && now.Sub(m.Since) < resultsTime
}

// stall counts time in which the match stood still, and says whether a drain has waited long enough.
func (m *modes) stall(d time.Duration) bool {
	if m.Draining && m.Mode == wire.Paused {
		m.Stalled += d
	}
	return m.Stalled > drainPause
}

// next returns the mode that a running match should be in between two cycles.
func (m *modes) next(over bool) wire.Mode {
	switch {
	case over:
		return wire.GameOver
	case m.WantPause:
		return wire.Paused
	}
	return wire.Playing
}

// countDown keeps the countdown that stops one idle player from holding the
// lobby. It says whether the match should start, and whether the countdown began or ended.
func (m *modes) countDown(now time.Time, ready, waiting int) (start, changed bool) {
	counting := !m.StartsBy.IsZero()
	changed = counting != (ready > 0)
	switch {
	case ready == 0:
		m.StartsBy = time.Time{}
	case !counting:
		m.StartsBy = now.Add(lobbyWait)
	}
	return ready > 0 && (waiting == 0 || !now.Before(m.StartsBy)), changed
}

// stops returns the time until a drain ends the match, or 0 if nothing says when.
func (m *modes) stops(now time.Time) time.Duration {
	end := m.StopsBy
	if stalled := now.Add(drainPause - m.Stalled); m.Draining && m.Mode == wire.Paused && (end.IsZero() || stalled.Before(end)) {
		end = stalled
	}
	return until(now, end)
}

// countdown returns what is left of the lobby's wait, or 0 if there is none.
func (m *modes) countdown(now time.Time) time.Duration { return until(now, m.StartsBy) }

// until returns a time as clients are told it: 0 for none, and else from 1 ms to an hour.
func until(now, end time.Time) time.Duration {
	if end.IsZero() {
		return 0
	}
	return min(max(end.Sub(now), time.Millisecond), time.Hour)
}
