package weapon

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/ship"
)

// Arm has a ship fire the weapon once ship.LoadoutDelay is over, at the level that is
// nearest to the given one. Levels count from 1. A ship keeps its weapon when it dies.
func (k *Kind) Arm(s ship.Ship, level int) {
	in := rules.Find[installed](s.World(), k)
	change(s, in.number, in.clamp(level))
}

// Give arms a ship with the weapon's first level, or with the next if it has
// the weapon already. It suits a ship.Pickup's Taken as it is.
func (k *Kind) Give(s ship.Ship) {
	has, level := Of(s)
	if has != k {
		level = 0
	}
	k.Arm(s, level+1)
}

// Disarm gives a ship the built-in gun back, once ship.LoadoutDelay is over.
func Disarm(s ship.Ship) { change(s, 0, 0) }

// Of returns the weapon that a ship was last armed with, or nil for the built-in gun.
func Of(s ship.Ship) (k *Kind, level int) {
	next := rigOf(s).Next
	if next.Weapon == 0 {
		return nil, 0
	}
	in := armouryOf(s.World()).weapons[next.Weapon-1]
	return in.kind, in.clamp(next.Level)
}

// Charged returns how far a ship has come to its strongest charge, from 0 to fixed.One.
func Charged(s ship.Ship) fixed.Ratio {
	r := rigOf(s)
	a := armouryOf(s.World())
	l := a.game.Declared.InStance(wire.Loadout{Weapon: rules.Gun + int(r.Now.Weapon)}, s.Keys)
	if l.Weapon == rules.Gun {
		return 0
	}
	charges := a.of(l).charges
	if len(charges) == 0 {
		return 0
	}
	return min(fixed.One*fixed.Ratio(r.Charge)/fixed.Ratio(charges[len(charges)-1].Time), fixed.One)
}

func change(s ship.Ship, weapon uint16, level int) {
	r := rigOf(s)
	next := r.Next
	next.Weapon, next.Level = weapon, level
	rules.Of(s.World()).Ships.Refit(r, next)
}

func rigOf(s ship.Ship) *rules.Rig { return rules.Of(s.World()).Ships.Rig.Get(s.Entity) }
