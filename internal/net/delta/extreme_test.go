package delta

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/bullet"
)

// extreme returns 0, or a number at either side of a power of two.
func extreme[T ~int64](rng *rand.Rand) T {
	n := T(1)<<rng.IntN(63) - T(rng.IntN(2))
	return [...]T{0, 0, n, -n, n >> 34, -n >> 34, math.MaxInt64 - n>>40, math.MinInt64 + n>>40}[rng.IntN(8)]
}

func TestClientsFollowCoursesOfAnySize(t *testing.T) {
	stray := &bullet.Kind{Name: "stray", Margin: 100_000 * fixed.Pixel, Lifetime: fixed.Second}
	m := newMatch(t, 0, stray)
	w := m.watch(t, 0, 1<<20)
	for range 150 {
		for range 20 {
			c := wire.Course{Heading: extreme[fixed.Angle](m.Rand), Speed: extreme[fixed.Speed](m.Rand), Turn: extreme[fixed.Angle](m.Rand)}
			if m.IntN(3) == 0 {
				c.Accel, c.Limit, c.Pull.X = extreme[fixed.Speed](m.Rand), extreme[fixed.Speed](m.Rand), extreme[fixed.Speed](m.Rand)
				c.TurnFor, c.Drift.Y = extreme[fixed.Duration](m.Rand), extreme[fixed.Speed](m.Rand)
			}
			stray.Fire(m.Engine(), ecs.Entity{}, fixed.Pixels(1000, 500), c)
		}
		m.cycle()
		w.cycle()
	}
	w.settle()
	gt.Equal(t, "the times that the whole state was sent", w.states, 1)
}
