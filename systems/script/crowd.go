package script

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// Chase has an enemy fly at its kind's Speed, or at that of the option Speed, to
// the living ship that is nearest by the way round any terrain.Map. With no way to
// one it flies straight at the nearest, as far as the wall.
//
// It never ends by itself: Until or During can cut it short, which leaves the enemy
// at rest. A kind whose whole Script is Chase costs the least time and memory.
func Chase(options ...Option) Step {
	return configured("Chase", chasing, options, func(s *settings) Step {
		speed := s.course.Speed
		if s.has.speed && speed <= 0 {
			return mistake("Chase is given a Speed that is not above 0")
		}
		return Step{flow.Make(flow.Node{
			Name: "chase", Numbers: flow.Digest(0, speed), Own: 1, Timed: true, Needs: []ecs.Plugin{rules.CrowdsPlugin},
			Run: func(r *flow.Run, mem []int64, _ fixed.Duration) (fixed.Duration, bool) {
				if mem[0] == 0 {
					mem[0] = 1
					setVelocity(r, r.Heading(), 0)
				}
				r.Crowds().Chase(r.Entity, speed)
				return 0, false
			},
			Whole: func(w *ecs.World, kind string) func(ecs.Entity) { return rules.Of(w).Crowds.AlwaysChase(kind, speed) },
		})}
	})
}

// hordeGap is the time between the births of a horde.
const hordeGap = 5 * fixed.Millisecond

// Horde spawns n of a kind, 200 in a second, just out of sight on every side and
// only where there is a way to a ship. If walls leave no such place they are born
// on the field, far from the ships. It takes the options WithLook, Then and Each.
// As with Spawn, those beyond the entity limit or the kind's MaxAlive are left out.
func Horde[N aCount](kind ecs.Plugin, n N, options ...Option) Step {
	return configured("Horde", swarming, options, func(s *settings) Step {
		count := value[int](s.picks, n)
		if err := checkCount("Horde", count); err != nil {
			return Step{flow.Mistake(err)}
		}
		s.ambush = true
		one := spawn("Horde", kind, s, false)
		one.node.Include(&flow.Node{Needs: []ecs.Plugin{rules.CrowdsPlugin}})
		return Repeat(count, one, Step{flow.Wait(func(*flow.Run) fixed.Duration { return hordeGap })})
	})
}
