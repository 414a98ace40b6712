package weapon

import (
	"slices"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// trigger works a living ship's weapon for a tick. Clients predict exactly this.
func (a *armoury) trigger(id wire.PlayerID) {
	s, ok := a.game.Ship(id)
	r, delta := a.fleet.Rig.Get(s.Entity), a.world.Delta()
	if !ok || r == nil {
		return
	}
	weapon := a.weapons[r.Now.Weapon-1]
	charging := s.Keys&weapon.kind.ChargeButton.Key != 0
	if charging {
		r.Charge = min(r.Charge+delta, weapon.charges[len(weapon.charges)-1].Time)
	} else if r.Charge > 0 {
		charge := r.Charge
		r.Charge = 0
		for i, c := range slices.Backward(weapon.charges) {
			if charge >= c.Time {
				a.fire(s, &weapon.charges[i])
				break
			}
		}
	}
	level := &weapon.levels[weapon.clamp(r.Now.Level)-1]
	for range s.Reload.Repeat(delta, level.Time, s.Keys&wire.Shoot != 0 && !charging) {
		a.fire(s, level)
	}
}

func (a *armoury) fire(s systems.Ship, v *volley) {
	for i, b := range v.bullets {
		shot := &v.Shots[i]
		if e, ok := b.Fire(s.Entity, s.Pos.Add(shot.Offset).Add(b.Kind.Size().Half()), shot.Course); ok {
			v.start(e)
			a.fleet.Fired(s.Player, e)
		}
	}
}

func (in *installed) clamp(level int) int { return min(max(level, 1), len(in.levels)) }
