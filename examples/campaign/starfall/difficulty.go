package starfall

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/choice"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
)

// difficulty is the host's choice in the lobby. It sets how much enemies fire,
// how much a hit hurts, how many lives a player has, and whether ships mend.
var difficulty = &choice.Option{Name: "difficulty", Label: "Difficulty", Values: []string{"Easy", "Normal", "Hard"}}

// easy is the index of that value.
const easy = 0

var (
	lives = difficulty.Pick(5, 3, 3)
	hurt  = choice.Pick(difficulty, 25*pct, 100*pct, 100*pct)
	// mercy is how long a ship that is hit cannot be hit again.
	mercy = choice.Pick(difficulty, 1200*ms, 600*ms, 600*ms)
)

type mending struct {
	Every fixed.Duration `tune:"every" help:"time in which a ship mends a point of health, on Easy" min:"0.01"`

	since fixed.Duration
}

// mend heals ships slowly, on Easy.
var mend = &ship.Gear[mending]{
	Name: "mend", Needs: []ecs.Plugin{difficulty}, State: mending{Every: 500 * ms},
	Tick: func(s ship.Ship, m *mending) {
		if difficulty.In(s.World()) != easy {
			return
		}
		m.since += s.Delta()
		s.Game().Heal(s.Ship, int(m.since/m.Every))
		m.since %= m.Every
	},
}

// paced is a time between volleys, given as it is on Normal.
func paced(d fixed.Duration) choice.Picked[fixed.Duration] {
	return choice.Pick(difficulty, d*7/4, d, d*2/3)
}

// reload waits between volleys.
func reload(d fixed.Duration) Step { return Wait(paced(d)) }

// dense is the number of bullets in a ring, given as it is on Normal.
func dense(n int) choice.Picked[int] { return difficulty.Pick(n*2/3, n, n*5/4) }
