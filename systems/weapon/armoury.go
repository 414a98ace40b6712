package weapon

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
)

// An armoury holds a world's weapons.
type armoury struct {
	world   *ecs.World
	game    *rules.Game
	weapons []*installed
}

func armouryOf(w *ecs.World) *armoury {
	a := ecs.Resource[armoury](w)
	if a.world == nil {
		*a = armoury{world: w, game: rules.Of(w)}
		a.game.Gear.Weapons = a
	}
	return a
}
