package room

import (
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/archive"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

// replayMemory is the most bytes of replay that a room keeps for each player:
// over an hour of play.
const replayMemory = 128 << 10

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
type recording struct {
	archive Archive
	match   atomic.Pointer[archive.Match] // nil once it has ended; a watchdog may end it
	started bool
}

// newRecording starts on a world that nothing has entered yet.
func newRecording(world *game.World, to Archive, room string, log *slog.Logger) *recording {
	r := &recording{archive: to}
	r.match.Store(&archive.Match{Recorder: replayfile.NewRecorder(world, replayMemory), Room: room, Log: log})
	return r
}

// resumeRecording goes on with the recording of a world that has moved here.
func resumeRecording(world *game.World, carried []byte, sameBuild bool, to Archive, room string, log *slog.Logger) *recording {
	r := &recording{archive: to}
	recorder, err := replayfile.Resume(world, carried, sameBuild, replayMemory)
	if err != nil {
		log.Warn("the rest of a match that moved here is not recorded", "error", err)
		return r
	}
	r.match.Store(&archive.Match{Recorder: recorder, Room: room, Log: log})
	return r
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
	m := r.match.Load()
	if m == nil {
		return
	}
	if !r.started {
		r.started = true
		for _, member := range members {
			r.name(member.Seat)
		}
		r.archive.Started(m)
	}
	m.Mode(mode)
	if mode == wire.GameOver {
		r.end()
	}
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
