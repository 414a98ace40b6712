package sim

import (
	"fmt"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// A Report is what happened in some matches. Every count is a sum over them,
// so the order in which they finished changes nothing.
type Report struct {
	// Seed is that of the first match. Each further one has the next.
	Seed    uint64 `json:"seed"`
	Players int    `json:"players"`
	Matches int64  `json:"matches"`
	// Matches that were neither Won nor Lost ran out of ticks.
	Won   int64 `json:"won"`
	Lost  int64 `json:"lost"`
	Ticks int64 `json:"ticks"`
	// Hash is the sum of the final state hashes, so for one match its own.
	Hash Hash `json:"hash"`
	// Waves is the sum of the numbers of the last waves.
	Waves    int64  `json:"waves"`
	Score    int64  `json:"score"`
	Survival []Wave `json:"survival"`
	// Kinds has every enemy, whatever else came but for missiles, and whatever did damage.
	Kinds []Kind `json:"kinds"`

	firstWave int
	kinds     []Kind // by index in the catalogue
}

// A Wave is what happened from the start of one wave to the start of the next.
type Wave struct {
	Wave int `json:"wave"`
	// Reached and Lost count matches.
	Reached int64 `json:"reached"`
	Lost    int64 `json:"lost"`
	// Survival is the chance of outliving this wave and all before it. A match
	// that ran out of ticks counts only for the waves that it reached.
	Survival float64 `json:"survival"`
	Damage   int64   `json:"damage"`
	Deaths   int64   `json:"deaths"`
}

// A Kind is what one kind did. Damage and Deaths are those that it dealt to ships.
type Kind struct {
	Name    string `json:"name"`
	Spawned int64  `json:"spawned"`
	Killed  int64  `json:"killed"`
	Escaped int64  `json:"escaped"`
	Damage  int64  `json:"damage"`
	Deaths  int64  `json:"deaths"`
	enemy   bool
}

// A Hash is written in hexadecimal, since JSON numbers lose its low bits.
type Hash uint64

func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// MarshalText implements encoding.TextMarshaler.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

func newReport(o Options, unplayed *game.World) *Report {
	r := &Report{Seed: o.Game.Seed, Players: o.Players, Survival: []Wave{}, firstWave: unplayed.Wave() + 1}
	for _, k := range o.Rules.Catalogue().Kinds {
		r.kinds = append(r.kinds, Kind{Name: k.Name, enemy: k.Role == wire.RoleEnemy})
	}
	return r
}

// wave returns the row of wave n. The time before the first wave counts with it.
func (r *Report) wave(n int) *Wave {
	i := max(n-r.firstWave, 0)
	for len(r.Survival) <= i {
		r.Survival = append(r.Survival, Wave{Wave: r.firstWave + len(r.Survival)})
	}
	return &r.Survival[i]
}

func (r *Report) add(other *Report) {
	r.Matches += other.Matches
	r.Won += other.Won
	r.Lost += other.Lost
	r.Ticks += other.Ticks
	r.Hash += other.Hash
	r.Waves += other.Waves
	r.Score += other.Score
	for _, from := range other.Survival {
		to := r.wave(from.Wave)
		to.Reached += from.Reached
		to.Lost += from.Lost
		to.Damage += from.Damage
		to.Deaths += from.Deaths
	}
	for i, from := range other.kinds {
		to := &r.kinds[i]
		to.Spawned += from.Spawned
		to.Killed += from.Killed
		to.Escaped += from.Escaped
		to.Damage += from.Damage
		to.Deaths += from.Deaths
	}
}

// summarise derives what is not a sum.
func (r *Report) summarise() {
	survival := 1.0
	for i := range r.Survival {
		w := &r.Survival[i]
		if w.Lost > 0 {
			survival *= float64(w.Reached-w.Lost) / float64(w.Reached)
		}
		w.Survival = survival
	}
	r.Kinds = nil
	for _, k := range r.kinds {
		if k.enemy || k.Spawned > 0 || k.Damage > 0 {
			r.Kinds = append(r.Kinds, k)
		}
	}
}
