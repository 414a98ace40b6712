package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Helm is what a player is told of their own ship, to predict it exactly.
type Helm struct {
	// Now is in force.
	Now Loadout
	// Coming are the changes that follow it, the soonest first. Those with no Due are none.
	Coming [4]Refit
	// Reload is the game time until the ship may fire, and Charge how long its
	// weapon has been charging.
	Reload, Charge fixed.Duration
	// Protected is how long the ship cannot be hurt, up to ten seconds.
	Protected fixed.Duration
	Flight    Flight
}

// A Loadout is how a ship flies and fires.
type Loadout struct {
	// Speed is that along each axis, or with Analog controls in any direction.
	Speed fixed.Speed
	// Weapon is 1 + an index into Catalogue.Weapons, and Level 1 + one into its Levels.
	Weapon, Level int
}

// A Refit is a loadout that comes into force once Due has run down.
type Refit struct {
	Due fixed.Duration
	Loadout
}

// InStance returns a loadout as the stances of the held keys change it. Its
// Level may then be more than its weapon has, which stands for the last.
func (c *Catalogue) InStance(l Loadout, held Keys) Loadout {
	for i := range c.Stances {
		s := &c.Stances[i]
		if held&s.Key != 0 && s.Speed != 0 {
			l.Speed = fixed.Scale(l.Speed, s.Speed)
		}
		if held&s.Key != 0 && s.Weapon != 0 {
			l.Weapon = s.Weapon
		}
	}
	return l
}
