package game

import "github.com/sortie-engine/sortie/net/wire"

// Helm returns the speed and the weapon of a player's ship, as its client is told them.
func (w *World) Helm(id wire.PlayerID) (wire.Helm, bool) { return w.game.Gear.Helm(id) }
