package room

import (
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/record/archive"
)

// Shared is what all the rooms of a server have in common. Set its fields and
// call SetRules before the first room starts.
type Shared struct {
	Log     *slog.Logger
	Metrics *metrics.Metrics
	Archive *archive.Archive
	// Game is every match's options, but for the seed.
	Game game.Options
	// Epoch starts the 60 Hz clock. One clock lets all rooms share a wake-up.
	Epoch time.Time

	MessageSize, MessageRate int
	// LockstepTimeout is how long a lockstep room waits for its slowest player.
	LockstepTimeout time.Duration
	// LockstepRate is spent one token for each snapshot of a lockstep cycle.
	LockstepRate *rate.Limiter

	setup      atomic.Pointer[Setup]
	rooms      atomic.Int64 // ever started
	lateAt     atomic.Int64 // when a real-time tick last ran late, since Epoch
	slowLogged atomic.Int64 // when a slow system was last logged, since Epoch
}

// A Setup is what a match is played by.
type Setup struct {
	rules     *game.Rules
	catalogue wire.Catalogue
}

// SetRules sets the rules for the matches that start from now on.
func (s *Shared) SetRules(rules *game.Rules) { s.setup.Store(&Setup{rules, rules.Catalogue()}) }

// Seats returns how many players a new room takes.
func (s *Shared) Seats() int { return s.setup.Load().catalogue.Seats }

// timeOf returns when the clock's nth tick is due. It is worked out from the
// epoch each time, so that no error adds up.
func (s *Shared) timeOf(n int64) time.Time {
	seconds, rest := time.Duration(n/proto.TickRate), time.Duration(n%proto.TickRate)
	return s.Epoch.Add(seconds*time.Second + (rest*time.Second+proto.TickRate-1)/proto.TickRate)
}

// tickAt returns the last of the clock's ticks that is due at t.
func (s *Shared) tickAt(t time.Time) int64 {
	d := t.Sub(s.Epoch)
	return int64(d/time.Second*proto.TickRate + d%time.Second*proto.TickRate/time.Second)
}
