package replayfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// maxRecords leaves room in a file for its header and its blocks' frames.
const maxRecords = MaxSize - 4<<20

// Why a recorder stops before its match does.
var (
	ErrTooLong = fmt.Errorf("the match is over a replay's limit of 24 hours or %d MiB", maxRecords>>20)
	ErrMemory  = errors.New("the match has outgrown the memory kept for its replay")
)

// A Recorder keeps one match's records in memory. Header, Crash, Take and
// Rewind are for any goroutine, and the other methods for the world's.
type Recorder struct {
	world     *game.World // nil after End
	rules     *game.Rules
	options   game.Options
	perPlayer int
	ticks     int

	mu      sync.Mutex
	held    []journal.Input // settings since the last record, of which only the latest count
	wait    int             // ticks since the last record
	data    []byte          // only ever appended to, so Take need not copy
	taken   int             // bytes of data
	dropped int             // bytes that were taken, and are no longer in data
	seats   int             // the highest player number so far
	stopped bool
	err     error
}

// NewRecorder starts recording a world that nothing has entered yet. It keeps
// at most perPlayer bytes for each player; 0 leaves only the limits of a file.
func NewRecorder(w *game.World, perPlayer int) *Recorder {
	r := &Recorder{world: w, rules: w.Rules(), options: w.Options(), perPlayer: perPlayer, seats: 1}
	journal.Observe(w, r.input)
	return r
}

// Header describes the world.
func (r *Recorder) Header() *Header {
	h := &Header{RulesVersion: r.rules.Version(), Options: r.options, Tuning: Settings(r.rules)}
	for _, p := range r.rules.Plugins() {
		h.Plugins = append(h.Plugins, Plugin{p.Name, p.Version})
	}
	return h
}

func (r *Recorder) input(in journal.Input) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch in.Op {
	case journal.Keys, journal.Skin, journal.Speed:
		// Holding these back is what keeps a lobby or a pause from growing.
		for i, old := range r.held {
			if old.Op == in.Op && old.Player == in.Player {
				r.held[i] = in
				return
			}
		}
		r.held = append(r.held, in)
	case journal.Join, journal.Leave, journal.Fire:
		r.seats = max(r.seats, int(in.Player))
		r.release()
		r.put(in.Op, uint8(in.Player), in.Value, "")
	default:
		r.stop(fmt.Errorf("an input of type %d cannot be recorded", in.Op))
	}
}

func (r *Recorder) release() {
	for _, in := range r.held {
		r.put(in.Op, uint8(in.Player), in.Value, "")
	}
	r.held = r.held[:0]
}

func (r *Recorder) note(n Note, content string) {
	r.release()
	r.put(0, uint8(n), len(content), content)
}

func (r *Recorder) put(op journal.Op, subject uint8, value int, content string) {
	if r.stopped {
		return
	}
	r.data, r.wait = append(appendRecord(r.data, r.wait, op, subject, value), content...), 0
	switch limit := r.perPlayer * r.seats; {
	case r.dropped+len(r.data) > maxRecords:
		r.stop(ErrTooLong)
	case limit == 0 || len(r.data) <= limit:
	case r.taken > 0:
		r.data, r.taken, r.dropped = bytes.Clone(r.data[r.taken:]), 0, r.dropped+r.taken
	default: // with no saved state to start from, part of a match is of no use
		r.data = nil
		r.stop(ErrMemory)
	}
}

func (r *Recorder) stop(why error) {
	if !r.stopped {
		r.stopped, r.err = true, why
	}
}

// BeginTick is called before each tick, so that one which never ends is recorded too.
func (r *Recorder) BeginTick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.release()
	if r.ticks++; r.ticks > MaxTicks {
		r.stop(ErrTooLong)
	}
	r.wait++
}

// EndTick is called after each tick.
func (r *Recorder) EndTick() {
	if r.ticks%HashEvery == 0 {
		r.hash()
	}
}

func (r *Recorder) hash() {
	var sum [8]byte
	binary.LittleEndian.PutUint64(sum[:], r.world.Hash())
	r.lockedNote(NoteHash, string(sum[:]))
}

func (r *Recorder) lockedNote(n Note, content string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.note(n, content)
	if n == NoteEnd || n == NoteCrash {
		r.stop(nil)
	}
}

// Mode notes a change of the room's mode.
func (r *Recorder) Mode(mode wire.Mode) { r.lockedNote(NoteMode, string([]byte{byte(mode)})) }

// Name notes the name of a player who has joined.
func (r *Recorder) Name(player wire.PlayerID, name string) {
	r.lockedNote(NoteName, string([]byte{byte(player)})+name[:min(len(name), maxText-1)])
}

// End completes the recording with the final hash, and lets go of the world.
func (r *Recorder) End() {
	r.hash()
	r.lockedNote(NoteEnd, "")
	journal.Observe(r.world, nil)
	r.world = nil
}

// Crash completes the recording of a world that has panicked or hung.
func (r *Recorder) Crash(system string) { r.lockedNote(NoteCrash, system) }

// Take returns the records since the last call. If they are the last, err says
// why the recording is not complete.
func (r *Recorder) Take() (records []byte, last bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.wait > 0 {
		r.note(NoteTime, "")
	}
	records, r.taken = r.data[r.taken:], len(r.data)
	return records, r.stopped, r.err
}

// Rewind has Take start again from the first record, if that is still kept.
func (r *Recorder) Rewind() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dropped > 0 {
		return ErrMemory
	}
	r.taken = 0
	return r.err
}
