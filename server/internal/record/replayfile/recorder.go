package replayfile

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/sortie-engine/sortie/internal/rules"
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
	ticks     int // of the whole match
	names     map[wire.PlayerID]string
	mode      string // the last note of it

	mu   sync.Mutex
	held []journal.Input // settings since the last record, of which only the latest count
	wait int             // ticks since the last record
	window
	seats   int // the highest player number so far
	stopped bool
	err     error
}

// NewRecorder starts recording a world that nothing has entered yet. It keeps
// at most perPlayer bytes of records for each player, and beyond that the latest
// part of the match, from a saved world; 0 leaves only the limits of a file.
func NewRecorder(w *game.World, perPlayer int) *Recorder {
	r := &Recorder{world: w, rules: w.Rules(), options: w.Options(), perPlayer: perPlayer, seats: 1, names: map[wire.PlayerID]string{}}
	journal.Observe(w, r.input)
	return r
}

// Header describes the world, and where the records that are kept start.
func (r *Recorder) Header() *Header {
	h := &Header{RulesVersion: r.rules.Version(), Options: r.options, Tuning: Settings(r.rules)}
	for _, p := range r.rules.Plugins() {
		h.Plugins = append(h.Plugins, Plugin{p.Name, p.Version})
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	h.Start = r.start
	return h
}

func (r *Recorder) input(in journal.Input) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch in.Op {
	case journal.Keys, journal.Sticks, journal.Skin, journal.Speed, journal.Choose:
		// Holding these back is what keeps a lobby or a pause from growing.
		for i, old := range r.held {
			if old.Op == in.Op && old.Player == in.Player && (in.Op != journal.Choose || rules.Answer(old.Value).SameQuestion(rules.Answer(in.Value))) {
				r.held[i] = in
				return
			}
		}
		r.held = append(r.held, in)
	case journal.Join, journal.Leave, journal.Fire:
		r.seats = max(r.seats, int(in.Player))
		if in.Op == journal.Join {
			delete(r.names, in.Player)
		}
		r.release()
		r.put(in.Op, uint8(in.Player), in.Value, "")
	case journal.Replace:
		r.stop(errors.New("the world was loaded or copied over"))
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
	r.keepWithinLimits()
}

func (r *Recorder) keepWithinLimits() {
	if r.dropped+len(r.data) > maxRecords {
		r.outgrowFile()
	}
	if limit := r.perPlayer * r.seats; limit > 0 && len(r.data) > limit && !r.shrink() {
		r.data, r.headless = nil, true
		r.stop(ErrMemory)
	}
}

// outgrowFile ends the file. A window of the match can still be kept, for a crash.
func (r *Recorder) outgrowFile() {
	if r.perPlayer == 0 {
		r.stop(ErrTooLong)
	} else {
		r.cut = cmp.Or(r.cut, ErrTooLong)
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
	r.ticks++
	if r.ticks-r.firstTick > MaxTicks {
		r.outgrowFile()
	}
	r.wait++
}

// EndTick is called after each tick.
func (r *Recorder) EndTick() {
	if r.ticks%HashEvery == 0 {
		r.hash()
		r.saveIfDue()
	}
}

func (r *Recorder) hash() {
	digest := r.world.Digest()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.release()
	if !r.stopped {
		r.data, r.wait = appendDigest(r.data, r.wait, digest), 0
		r.keepWithinLimits()
	}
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
func (r *Recorder) Mode(mode wire.Mode) {
	r.mode = string([]byte{byte(mode)})
	r.lockedNote(NoteMode, r.mode)
}

// Name notes the name of a player who has joined.
func (r *Recorder) Name(player wire.PlayerID, name string) {
	r.names[player] = name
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
	if r.cut != nil {
		return nil, true, r.cut
	}
	records, r.taken = r.data[r.taken:], len(r.data)
	return records, r.stopped, r.err
}

// Rewind has Take start again from the first record that is kept, for a file
// that begins with what Header returns next.
func (r *Recorder) Rewind() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.headless {
		return ErrMemory
	}
	r.rewind()
	return r.err
}
