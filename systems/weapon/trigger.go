package weapon

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// Trigger implements rules.Weapons. Clients predict exactly this.
func (a *armoury) Trigger(s *rules.Ship, r *rules.Rig, l wire.Loadout) {
	if !a.world.Alive(s.Entity) {
		return
	}
	weapon, delta := a.of(l), a.world.Delta()
	var turn fixed.Angle
	if !weapon.kind.Fixed {
		turn = r.Flight.Turn
	}
	charging := s.Keys&weapon.kind.ChargeButton.Key != 0
	switch {
	case charging:
		r.Charge = min(r.Charge+delta, weapon.charges[len(weapon.charges)-1].Time)
	case s.Keys&wire.Cancel != 0 && !a.game.Legacy.Keeps(legacy.ChargesFireUnasked):
		r.Charge = 0
	case r.Charge > 0:
		charge := r.Charge
		r.Charge = 0
		for i, c := range slices.Backward(weapon.charges) {
			if charge >= c.Time {
				a.fire(s, &weapon.charges[i], turn)
				break
			}
		}
	}
	level := &weapon.levels[weapon.clamp(l.Level)-1]
	for range s.Reload.Repeat(delta, level.Time, s.Keys&wire.Shoot != 0 && !charging) {
		a.fire(s, level, turn)
	}
}

func (a *armoury) fire(s *rules.Ship, v *volley, turn fixed.Angle) {
	for i, b := range v.bullets {
		shot := v.Shots[i].Turned(turn, v.hull, b.Kind.Size())
		if e, ok := b.Fire(s.Entity, s.Pos.Add(shot.Offset).Add(b.Kind.Size().Half()), shot.Course); ok {
			v.start(e)
			a.game.Gear.Fired(s.Player, e)
		}
	}
}

func (in *installed) clamp(level int) int { return min(max(level, 1), len(in.levels)) }
