package journal

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Start says what a joining ship lacks, because its seat's last holder had
// lost it. The zero value is a whole ship.
type Start struct {
	Dead bool
	// Lives, if Limited, is the most that it has.
	Lives   int
	Limited bool
	// Health, unless 0, is the most that a living ship has.
	Health int
	// Respawn, unless 0, is when a dead ship returns.
	Respawn fixed.Duration
}

// A Join's Value has 31 bits: Dead, then the lives plus one or else 0, and then
// a living ship's health or a dead one's wait in ticks at normal speed.
const (
	livesShift, mostLives   = 1, 1<<8 - 2
	amountShift, mostAmount = 9, 1<<22 - 1
	tick                    = fixed.Second / 60
)

// Value returns the Value of a Join.
func (s Start) Value() (value int) {
	amount := s.Health
	if s.Dead {
		value, amount = Dead, int(min((s.Respawn+tick-1)/tick, mostAmount))
	}
	if s.Limited {
		value |= (min(s.Lives, mostLives) + 1) << livesShift
	}
	return value | min(amount, mostAmount)<<amountShift
}

// StartOf is the reverse of Start.Value.
func StartOf(value int) Start {
	lives, amount := value>>livesShift&(mostLives+1), value>>amountShift&mostAmount
	s := Start{Dead: value&Dead != 0, Lives: max(lives-1, 0), Limited: lives > 0}
	if s.Dead {
		s.Respawn = fixed.Duration(amount) * tick
	} else {
		s.Health = amount
	}
	return s
}
