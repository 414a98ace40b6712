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

func (s *show) seekTo(tick int) { s.seek = &seek{to: min(tick, s.length), from: -1} }

// seekOn works at the seek for one slice, and shows its tick if it gets there.
func (s *show) seekOn() (err error) {
	goal := s.seek
	// Asked for each slice, since the run ahead may have passed this one.
	s.playback, err = s.frames.Toward(goal.to, s.playback)
	if err != nil {
		return err
	}
	s.warn(s.frames.Mismatch(s.playback.Ticks()))
	if goal.from < 0 {
		goal.from = s.playback.Ticks()
	}
	for start := time.Now(); s.playback.Ticks() < goal.to; {
		if time.Since(start) >= seekSlice {
			s.send(&proto.Playback{Sought: 100 * (s.playback.Ticks() - goal.from) / (goal.to - goal.from)})
			return nil
		}
		if err := s.step(); err != nil {
			return err
		}
	}
	s.seek, s.owed = nil, 0
	s.newMatch()
	s.publish()
	return nil
}
