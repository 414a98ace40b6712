package room

import (
	"cmp"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/archive"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

// replayMemory returns the most bytes of replay that a room keeps for each player: over
// an hour of play. A match that is recorded keeps more, since a restart writes its file anew from them.
func (s *Shared) replayMemory() int {
	if s.Record {
		return 1 << 20
	}
	return 128 << 10
}

// An Archive decides which recordings are kept, and where. A server's is an
// *archive.Archive. Its methods must not wait for a disk.
type Archive interface {
	// Started says that a match has begun.
	Started(*archive.Match)
	// Crashed says that its game has panicked or hung. It is called on any goroutine.
	Crashed(*archive.Match)
}

// A recording is the replay of a room's match. There always is one in memory,
// so that a crash can be saved, and the archive decides whether it is written.
// Its newest records are also the journal that the room is stored by.
type recording struct {
	recordingName
	archive Archive
	match   atomic.Pointer[archive.Match] // nil once it has ended; a watchdog may end it
	started bool
}

// A recordingName is the same in every process that runs a match, so that the match has one file.
type recordingName struct {
	ID string
	// Started is in Unix seconds, and 0 in the lobby.
	Started int64
}

// matchID returns the id in the match's result, which is also how its file's name begins.
func (n recordingName) matchID() string { return archive.MatchID(time.Unix(n.Started, 0), n.ID) }

// newRecording starts on a world that nothing has entered yet.
func newRecording(world *game.World, shared *Shared, room string, log *slog.Logger) *recording {
	return resumeRecording(replayfile.NewRecorder(world, shared.replayMemory()), recordingName{}, shared.Archive, room, log)
}

// resumeRecording goes on with a recorder, or records nothing if that is nil.
func resumeRecording(recorder *replayfile.Recorder, name recordingName, to Archive, room string, log *slog.Logger) *recording {
	r := &recording{recordingName: name, archive: to}
	if r.ID == "" {
		r.ID = archive.NewID()
	}
	if recorder != nil {
		r.match.Store(&archive.Match{Recorder: recorder, Room: room, Log: log, ID: r.ID, Started: time.Now()})
	}
	return r
}

// journal returns the records since the last call or carry, if there are any to have.
func (r *recording) journal(settings bool) (records []byte, whole bool) {
	if m := r.match.Load(); m != nil {
		return m.Journal(settings)
	}
	return nil, false
}

// carry returns the recording so far, or nil if there is none.
func (r *recording) carry() []byte {
	if m := r.match.Load(); m != nil {
		return m.Carry()
	}
	return nil
}

// moved ends the recording of a match that goes on elsewhere.
func (r *recording) moved() {
	if m := r.match.Swap(nil); m != nil {
		m.Moved()
	}
}

func (r *recording) mode(mode wire.Mode, members []*member) {
	r.Started = cmp.Or(r.Started, time.Now().Unix())
	m := r.match.Load()
	if m == nil {
		return
	}
	if !r.started {
		r.started = true
		m.Started = time.Unix(r.Started, 0)
		for _, member := range members {
			r.name(member.Seat)
		}
		r.archive.Started(m)
	}
	m.Mode(mode)
}

// name skips those who only pass through the lobby.
func (r *recording) name(of Seat) {
	if m := r.match.Load(); m != nil && r.started && of.Player != 0 {
		m.Name(of.Player, of.Name)
	}
}

// step runs one tick of the world.
func (r *recording) step(world *game.World, now func() time.Duration, took func(string, time.Duration)) {
	m := r.match.Load()
	if m != nil {
		m.BeginTick()
	}
	world.StepTimed(now, took)
	if m != nil {
		m.EndTick()
	}
}

func (r *recording) end() {
	if m := r.match.Swap(nil); m != nil {
		m.End()
	}
}

// crash is for any goroutine.
func (r *recording) crash(system string) {
	if m := r.match.Swap(nil); m != nil {
		m.Crash(system)
		r.archive.Crashed(m)
	}
}
