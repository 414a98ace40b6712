package room

import (
	"sync/atomic"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/archive"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

// replayMemory is the most bytes of replay that a room keeps for each player:
// over an hour of play.
const replayMemory = 128 << 10

// A recording is the replay of a room's match. There always is one in memory,
// so that a crash can be saved, and the archive decides whether it is written.
type recording struct {
	match   atomic.Pointer[archive.Match] // nil once it has ended; a watchdog may end it
	started bool
}

// record starts on a world that nothing has entered yet.
func (r *Room) record(world *game.World) {
	r.endRecording()
	r.recording.started = false
	r.recording.match.Store(&archive.Match{Recorder: replayfile.NewRecorder(world, replayMemory), Room: r.Code, Log: r.log})
}

func (r *Room) recordMode(mode wire.Mode) {
	m := r.recording.match.Load()
	if m == nil {
		return
	}
	if !r.recording.started {
		r.recording.started = true
		for _, member := range r.members {
			r.recordName(member)
		}
		r.shared.Archive.Started(m)
	}
	if m.Mode(mode); mode == wire.GameOver {
		r.endRecording()
	}
}

// recordName skips those who only pass through the lobby.
func (r *Room) recordName(of *member) {
	if m := r.recording.match.Load(); m != nil && r.recording.started && of.player != 0 {
		m.Name(of.player, of.name)
	}
}

// recordedStep runs one tick of the world.
func (r *Room) recordedStep() {
	m := r.recording.match.Load()
	if m != nil {
		m.BeginTick()
	}
	r.world.StepTimed(r.watch.now, r.watch.took)
	if m != nil {
		m.EndTick()
	}
}

func (r *Room) endRecording() {
	if m := r.recording.match.Swap(nil); m != nil {
		m.End()
	}
}

// recordCrash is for any goroutine.
func (r *Room) recordCrash(system string) {
	if m := r.recording.match.Swap(nil); m != nil {
		m.Crash(system)
		r.shared.Archive.Crashed(m)
	}
}
