package replayfile

import (
	"bytes"

	"github.com/sortie-engine/sortie/net/wire"
)

// A Start is a saved world that a replay begins with, in place of a new one.
type Start struct {
	// Tick is how many ticks of the match came before.
	Tick int
	// World is nil in a replay that begins at the beginning.
	World []byte
}

// A window is the part of a match that a recorder keeps: a start and the records
// since. Once it is half full it is given a second start, and when it is full it
// moves up to that. So a crash always has half a window of play before it.
type window struct {
	start Start
	data  []byte // only ever appended to or replaced, so Take need not copy
	// headless says that records after the start have been dropped.
	headless bool

	next   Start // unless its World is nil
	nextAt int   // in data

	// The file that is being written has had taken bytes of data, and before
	// those dropped bytes and the ticks from firstTick on. cut says why it ends.
	taken, dropped int
	firstTick      int
	cut            error

	// journaled is how much of data Journal or Carry has returned. It is negative if the window has moved beyond that.
	journaled int
}

// shrink drops old records, and says whether there were any that it could.
func (w *window) shrink() bool {
	n := w.nextAt
	switch {
	case w.next.World != nil:
		w.start, w.next, w.headless = w.next, Start{}, false
	case w.taken > 0: // no tick has come to save after; the file at least can go on
		n, w.headless = w.taken, true
	default:
		return false
	}
	if w.taken < n {
		w.cut = ErrMemory
	}
	w.data, w.taken, w.dropped = bytes.Clone(w.data[n:]), max(w.taken-n, 0), w.dropped+n
	w.journaled -= n
	return true
}

// rewind begins a new file, at the start.
func (w *window) rewind() {
	w.taken, w.dropped, w.firstTick, w.cut = 0, len(w.start.World), w.start.Tick, nil
}

// saveIfDue gives the window its next start, if it is half full and has none.
func (r *Recorder) saveIfDue() {
	r.mu.Lock()
	due := r.perPlayer > 0 && !r.stopped && r.next.World == nil && (r.headless || 2*len(r.data) > r.perPlayer*r.seats)
	r.mu.Unlock()
	if !due {
		return
	}
	saved, err := r.world.Save(nil)
	if err != nil || len(saved) > maxRecords/2 {
		return // the window then stays where it is, and says so when it is full
	}
	r.mu.Lock()
	r.next, r.nextAt = Start{r.ticks, saved}, len(r.data)
	r.mu.Unlock()
	r.introduce()
}

// introduce notes the mode and the players again, for a replay that starts here.
func (r *Recorder) introduce() {
	if r.mode != "" {
		r.lockedNote(NoteMode, r.mode)
	}
	for _, id := range r.seated() {
		r.Name(id, r.names[id])
	}
}

func (r *Recorder) seated() (players []wire.PlayerID) {
	for _, endpoint := range r.world.Endpoints() {
		id, _ := r.world.PlayerOf(endpoint)
		players = append(players, id)
	}
	return players
}
