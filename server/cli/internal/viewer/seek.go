package viewer

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// seekSlice is how long a seek runs before it tells of its progress, and
// looks for newer requests.
const seekSlice = 100 * time.Millisecond

// A seek is a run towards a tick.
type seek struct {
	to   int
	from int // where the run began; -1 until it has
}

func (w *watcher) seekTo(tick int) { w.seek = &seek{to: min(tick, w.length), from: -1} }

// continueSeek works at the seek for one slice, and shows its tick if it gets there.
func (w *watcher) continueSeek() (err error) {
	goal := w.seek
	// Asked for each slice, since the run ahead may have passed this one.
	w.playback, err = w.frames.Toward(goal.to, w.playback)
	if err != nil {
		return err
	}
	w.warn(w.frames.Mismatch(w.playback.Ticks()))
	if goal.from < 0 {
		goal.from = w.playback.Ticks()
	}
	for start := time.Now(); w.playback.Ticks() < goal.to; {
		if time.Since(start) >= seekSlice {
			w.send(&proto.Playback{Sought: 100 * (w.playback.Ticks() - goal.from) / (goal.to - goal.from)})
			return nil
		}
		if err := w.step(); err != nil {
			return err
		}
	}
	w.seek, w.due = nil, 0
	w.newMatch()
	w.publish()
	return nil
}
