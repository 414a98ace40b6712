package enemytest

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// velocities follows what a kind's hooks assign to its Velocity. A computed one
// may well pass near zero, so only the largest is judged.
type velocities struct {
	last    map[ecs.Entity]fixed.Velocity
	largest fixed.Speed
}

// note looks at the sides that have changed since the last tick, or since birth.
func (v *velocities) note(b *bout) error {
	for _, t := range b.kind.Tables() {
		for _, entity := range t.Entities() {
			e, ok := enemy.Get(b.world.Engine(), entity)
			if !ok {
				continue
			}
			last, known := v.last[entity]
			if !known {
				last = b.game.Backward().Velocity(e.Speed())
			}
			v.see(last.X, e.Velocity.X)
			v.see(last.Y, e.Velocity.Y)
			v.last[entity] = e.Velocity
		}
	}
	return nil
}

func (v *velocities) see(last, now fixed.Speed) {
	if now != last && max(now, -now) > max(v.largest, -v.largest) {
		v.largest = now
	}
}

func (v *velocities) err() error {
	if err := units.Check("the Velocity that a hook sets", v.largest); err != nil {
		return fmt.Errorf("%w; to creep so slowly, move its Pos", err)
	}
	return nil
}
