package replayfile

import (
	"fmt"

	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// Journal returns the records since the last call or the last Carry, for Redo.
// whole is false if some are lacking, until the next Carry. With settings, they
// take in those that wait for the next tick, such as a skin chosen in the lobby.
func (r *Recorder) Journal(settings bool) (records []byte, whole bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.wait > 0 {
		r.note(NoteTime, "")
	} else if settings {
		r.release()
	}
	if r.stopped || r.headless || r.journaled < 0 {
		return nil, false
	}
	records, r.journaled = r.data[r.journaled:], len(r.data)
	return records, true
}

// Redo plays what Journal returned on the world of a recorder that Resume has
// just made, and so records it again. It calls stepped after each tick. After an
// error the world is of no use.
func (r *Recorder) Redo(records []byte, stepped func()) (err error) {
	for len(records) > 0 {
		var record Record
		if record, records, err = Next(records); err != nil {
			return err
		}
		for range record.Wait {
			r.BeginTick()
			r.world.Step()
			r.EndTick()
			stepped()
		}
		switch {
		case record.Op != 0:
			if err := journal.Apply(r.world, record.Input); err != nil {
				return err
			}
		case record.Is(NoteName):
			r.Name(record.Player, record.Text)
		case record.Is(NoteMode):
			r.Mode(record.Mode)
		case record.Is(NoteHash) && record.Hash != r.world.Hash():
			return fmt.Errorf("the game is not deterministic: at tick %d the same inputs gave another state", r.world.Tick())
		}
	}
	return nil
}

// Ticks returns how many ticks some records span, as far as they can be read.
func Ticks(records []byte) (ticks int) {
	for len(records) > 0 {
		var record Record
		record, records, _ = Next(records)
		ticks += record.Wait
	}
	return ticks
}
