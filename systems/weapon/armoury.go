package weapon

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/internal/rig"
)

// An armoury holds a world's weapons.
type armoury struct {
	world   *ecs.World
	game    *systems.Game
	fleet   *rig.Fleet
	weapons []*installed
}

func armouryOf(w *ecs.World) *armoury {
	a := ecs.Resource[armoury](w)
	if a.world == nil {
		*a = armoury{world: w, game: systems.Of(w), fleet: rig.Of(w)}
		a.fleet.Trigger = a.trigger
	}
	return a
}
