package rules

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// Helm returns what a player needs, besides the ship's place, to predict it.
func (r *Gear) Helm(id wire.PlayerID) (wire.Helm, bool) {
	s, ok := r.game.Ships.Get(id)
	if !ok {
		return wire.Helm{}, false
	}
	state := r.game.Ships.rigs[id]
	h := wire.Helm{Now: r.loadout(state.Now), Reload: max(s.Reload, 0), Charge: state.Charge, Flight: state.Flight}
	h.Protected = min(state.Protected, 10*fixed.Second)
	if state.Due > 0 {
		n := 0
		for ; n < len(state.Sooner) && state.Sooner[n].Due > 0; n++ {
			h.Coming[n] = wire.Refit{Due: state.Sooner[n].Due, Loadout: r.loadout(state.Sooner[n].Loadout)}
		}
		h.Coming[n] = wire.Refit{Due: state.Due, Loadout: r.loadout(state.Next)}
	}
	return h, true
}

// Gun is the built-in gun's number in a wire.Loadout. The declared weapons follow it.
const Gun = 1

func (r *Gear) loadout(l Loadout) wire.Loadout {
	loadout := wire.Loadout{Speed: l.Speed(r.game.tuning.ship.Speed), Weapon: Gun + int(l.Weapon), Level: 1}
	if l.Weapon != 0 { // a save may have a level that the weapon has lost
		loadout.Level = min(max(l.Level, 1), len(r.game.Declared.Weapons[l.Weapon-1].Levels))
	}
	return loadout
}

// describeRig tells every player that a ship cannot be hurt.
func describeRig(r *Rig, x *seen.Extras) {
	if r.Protected > 0 {
		x[seen.ExtraProtected] = 1
	}
}
