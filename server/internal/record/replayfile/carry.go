package replayfile

import (
	"bytes"
	"slices"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// Carry returns the recording so far, for Resume in another process, or nil if
// it has stopped. It is a replay file that ends early. Call it beside
// World.Save, with no input between them. The recorder goes on until Moved.
func (r *Recorder) Carry() []byte {
	if r.world == nil {
		return nil
	}
	r.mu.Lock()
	hashed := r.wait == 0 && len(r.held) == 0 && r.endsWithDigest(r.data)
	r.mu.Unlock()
	if !hashed { // so that the recording of an idle room does not grow
		r.hash()
	}
	header := r.Header()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped || r.headless {
		return nil
	}
	r.journaled = len(r.data)
	var f Framer
	return f.Block(f.Start(nil, header), r.data)
}

// Moved stops the recording of a match that goes on elsewhere, and lets go of
// the world. Its file here ends early.
func (r *Recorder) Moved() {
	journal.Observe(r.world, nil)
	r.world = nil
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stop(nil)
}

// Resume records a world that has just been loaded, like NewRecorder. The replay
// goes on from what Carry returned if the rules, the versions of the plugins and
// the world are the same. Otherwise, also if carried is nil or damaged, it begins
// with the world as it is now.
func Resume(w *game.World, carried []byte, perPlayer int) (*Recorder, error) {
	r := NewRecorder(w, perPlayer)
	header, records, whole := r.readCarried(carried)
	if whole && r.continues(&header, records) {
		r.start, r.data = header.Start, records
		r.rewind()
		r.saveIfDue()
		return r, nil
	}
	saved, err := w.Save(nil)
	if err != nil {
		journal.Observe(w, nil)
		return nil, err
	}
	if !whole {
		r.ticks = int(w.Tick() - r.options.FirstTick)
	}
	r.start = Start{r.ticks, saved}
	r.rewind()
	r.introduce()
	return r, nil
}

// readCarried takes the ticks, the names and the mode from a carried recording.
func (r *Recorder) readCarried(carried []byte) (header Header, records []byte, ok bool) {
	for _, id := range r.seated() {
		r.seats = max(r.seats, int(id))
	}
	if _, err := CheckPrefix(carried); err != nil || len(carried) > MaxSize {
		return header, nil, false
	}
	header, records, err := Split(bytes.Clone(carried))
	r.ticks = header.Start.Tick
	for rest := records; len(rest) > 0 && err == nil; {
		var record Record
		record, rest, err = Next(rest)
		r.ticks += record.Wait
		switch {
		case record.Op == journal.Join:
			r.seats = max(r.seats, int(record.Player))
			delete(r.names, record.Player)
		case record.Is(NoteName):
			r.seats = max(r.seats, int(record.Player))
			r.names[record.Player] = record.Text
		case record.Is(NoteMode):
			r.mode = string([]byte{byte(record.Mode)})
		}
	}
	return header, records, err == nil && len(records) > 0
}

// continues says whether the world is the one that a recording ends with.
func (r *Recorder) continues(theirs *Header, records []byte) bool {
	ours := r.Header()
	return ours.RulesVersion == theirs.RulesVersion && ours.Options == theirs.Options &&
		slices.Equal(ours.Plugins, theirs.Plugins) && slices.Equal(ours.Tuning, theirs.Tuning) &&
		r.endsWithDigest(records)
}

func (r *Recorder) endsWithDigest(records []byte) bool {
	rest := appendDigest(nil, 0, r.world.Digest())
	return bytes.HasSuffix(records, rest[1:]) // without the wait
}
