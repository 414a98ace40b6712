package systems

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Ship gathers the Body, Pilot, Hull and Display of a player's ship, and its
// Entity. It is valid until the running system returns; keep its Entity or its
// Player instead. A dead ship stays an entity, and is not Alive.
type Ship = rules.Ship

// Skins is how many looks a player can choose from, counted from 1.
const Skins = rules.Skins

// Ships returns every ship, living or dead, in the order of the players' ids.
func (g *Game) Ships() []Ship { return g.rules.Ships.All() }

// Ship returns a player's ship. For its speed, weapon and lives, see ship.Get.
func (g *Game) Ship(id wire.PlayerID) (Ship, bool) { return g.rules.Ships.Get(id) }

// NearestShip returns the living ship whose centre is nearest to a point, and
// of several the one with the lowest player id.
func (g *Game) NearestShip(to fixed.Vec) (Ship, bool) { return g.rules.Ships.Nearest(to) }

// ShipTouching returns a living ship whose hitbox has overlapped b during this tick,
// and of several the one with the lowest player id.
func (g *Game) ShipTouching(b *components.Body) (Ship, bool) { return g.rules.Ships.Touching(b) }
