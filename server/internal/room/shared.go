package room

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
	"github.com/sortie-engine/sortie/server/internal/room/session"
)

// Shared is what all the rooms of a server have in common. Set its fields and
// call SetRules before the first room starts.
type Shared struct {
	Log       *slog.Logger
	Metrics   stats.Sink
	Archive   Archive
	Fallbacks Fallbacks
	// Record says that the Archive keeps every match.
	Record bool
	// Game is every match's options, but for the seed.
	Game game.Options
	// Name and Node are the Game and the Node of results.
	Name, Node string
	// BadLink says that the network is made worse on purpose.
	BadLink bool
	// Build tells this program from others, or is empty.
	Build string
	// KeepSeats holds a silent player's seat for ever, as befits a device that may sleep in a solo game.
	KeepSeats bool
	// Epoch starts the 60 Hz clock. One clock lets all rooms share a wake-up.
	Epoch time.Time
	// Pulse, unless nil, has rooms wait for their players after the process has stood still.
	Pulse *Pulse

	// Develop gives rooms the developer's tools, which tell Panicked of each panic.
	Develop  bool
	Panicked func(report string)

	MessageSize, MessageRate int
	// LockstepTimeout is how long a lockstep room waits for its slowest player.
	LockstepTimeout time.Duration
	// LockstepRate is spent one token for each snapshot of a lockstep cycle.
	LockstepRate *rate.Limiter

	ruleset    atomic.Pointer[ruleset]
	problem    atomic.Value // a string
	rooms      atomic.Int64 // ever started
	lateAt     atomic.Int64 // when a real-time tick last ran late, since Epoch
	slowLogged atomic.Int64 // when a slow system was last logged, since Epoch
}

// A ruleset is what a match is played by.
type ruleset struct {
	rules     *game.Rules
	catalogue wire.Catalogue
	summed    sync.Once
	sum       uint32
}

func newRuleset(rules *game.Rules) *ruleset {
	return &ruleset{rules: rules, catalogue: rules.Catalogue()}
}

// Rules returns the rules of the matches that start now.
func (s *Shared) Rules() *game.Rules { return s.ruleset.Load().rules }

// SetRules sets the rules for the matches that start from now on.
func (s *Shared) SetRules(rules *game.Rules) { s.ruleset.Store(newRuleset(rules)) }

// SetProblem sets what the developer's tools show.
func (s *Shared) SetProblem(text string) { s.problem.Store(truncateProblem(text)) }

// Problem returns that text.
func (s *Shared) Problem() string {
	text, _ := s.problem.Load().(string)
	return text
}

// Seats returns how many players a new room takes.
func (s *Shared) Seats() int { return s.ruleset.Load().catalogue.Seats }

// Limits returns what every connection is held to.
func (s *Shared) Limits() session.Limits {
	return session.Limits{MessageSize: s.MessageSize, MessageRate: s.MessageRate, Metrics: s.Metrics, Log: s.Log}
}
