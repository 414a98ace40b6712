package weapon

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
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

// of returns the weapon of a loadout that has not the gun.
func (a *armoury) of(l wire.Loadout) *installed { return a.weapons[l.Weapon-rules.Gun-1] }
