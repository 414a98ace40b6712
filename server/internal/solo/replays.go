package solo

import (
	"sync"
	"time"

	"github.com/sortie-engine/sortie/server/internal/record/archive"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

// latestReplay is a room.Archive that keeps one match, in memory.
type latestReplay struct {
	mu      sync.Mutex
	match   *archive.Match
	started time.Time
}

func (r *latestReplay) Started(m *archive.Match) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.match != m {
		r.match, r.started = m, time.Now()
	}
}

func (r *latestReplay) Crashed(m *archive.Match) { r.Started(m) }

// file returns the replay as far as it goes, or nil if there is none.
func (r *latestReplay) file() []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.match == nil || r.match.Rewind() != nil {
		return nil
	}
	header := r.match.Header()
	header.Started, header.Room = r.started, r.match.Room
	records, _, _ := r.match.Take() // Rewind has reported any error
	var framer replayfile.Framer
	return framer.Block(framer.Start(nil, header), records)
}
