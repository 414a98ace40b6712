package game

import (
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// join seats a player, with a ship that lacks what start says.
func (w *World) join(id wire.PlayerID, start journal.Start) {
	w.seats[id-1] = seat{taken: true, endpoint: Endpoint(id)}
	w.game.Ships.Add(id)
	ship, ok := w.game.Ships.Get(id)
	if !ok {
		return
	}
	if start.Dead {
		ship.Health = 0
	} else if start.Health > 0 {
		ship.Health = min(ship.Health, start.Health)
	}
	if rig := w.game.Ships.Rig.Get(ship.Entity); rig != nil {
		rig.Respawn = start.Respawn
		if start.Limited {
			rig.Lives = min(rig.Lives, start.Lives)
		}
	}
}
