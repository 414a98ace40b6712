package rules

import (
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// Helm returns what a player needs, besides the ship's place, to predict it.
func (r *Gear) Helm(id wire.PlayerID) (wire.Helm, bool) {
	s, ok := r.game.Ships.Get(id)
	if !ok {
		return wire.Helm{}, false
	}
	state := r.game.Ships.rigs[id]
	h := wire.Helm{Now: r.loadout(state.Now), Due: state.Due, Reload: max(s.Reload, 0), Charge: state.Charge}
	if h.Due > 0 {
		h.Next = r.loadout(state.Next)
	}
	return h, true
}

func (r *Gear) loadout(l Loadout) wire.Loadout {
	loadout := wire.Loadout{Speed: l.Speed(r.game.tuning.ship.Speed), Weapon: int(l.Weapon)}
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
