package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
)

// lifetime steps until e is gone, and returns the ticks that it outlived.
func lifetime(a gt.Arena, e ecs.Entity) (ticks int) {
	for a.Step(); a.Has(e) && ticks < 1000; a.Step() {
		ticks++
	}
	return ticks
}

func TestAMissileEndsWhenWhollyOutAndNotComingIn(t *testing.T) {
	const wide = "enemy_missile.size = [200, 8]"
	for _, c := range []struct {
		name               string
		x, y               int
		vx, vy             fixed.Speed // in px a tick
		ticks, underRules1 int
	}{
		{"leaving on the left", 0, 500, -10, 0, 20, 0},
		{"in from the right", 2000, 500, -10, 0, 220, 0},
		{"in from the left", -300, 500, 10, 0, 222, 0},
		{"in from above", 500, -100, 0, 10, 118, 0},
		{"in from beyond the margin", 500, 3000, 0, -10, 300, 0},
		{"along the outside", 500, -100, 10, 0, 0, 0},
		{"past a corner", 2000, 100, -1, -10, 10, 0},
		{"at rest outside", 2000, 500, 0, 0, 0, 0},
		{"leaving on the right", 1900, 500, 10, 0, 2, 2},
	} {
		for want, a := range map[*int]gt.Arena{&c.ticks: gt.New(t, 0, wide), &c.underRules1: underRules1(t, 0, wide)} {
			e := a.EnemyMissile(c.x, c.y)
			a.Game.Motion.Get(e).Velocity = fixed.Velocity{X: c.vx * 60 * pps, Y: c.vy * 60 * pps}
			gt.Equal(t, "the ticks of one "+c.name, lifetime(a, e), *want)
		}
	}
}

func TestAMissileStaysWhileItsHitboxReachesTheField(t *testing.T) {
	a := gt.New(t, 0, "", props)
	e := a.Spawn("ball", 500, 0)
	*a.Game.Hitbox.Get(e) = components.Hitbox{Shape: components.Circle, Size: fixed.Pixels(200, 200)}
	a.Game.Motion.Get(e).Velocity.Y = -600 * pps
	gt.Equal(t, "the ticks", lifetime(a, e), 11)
}
