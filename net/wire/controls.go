package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Button gives a meaning to one of the keys Button1 to Button4.
type Button struct {
	Key Keys
	// Label is what players see, such as "Bomb".
	Label string
	// Speed, unless zero, scales the ship's speed while the button is held.
	Speed fixed.Ratio
}

// A Weapon is what a ship fires in place of the built-in gun.
type Weapon struct {
	Name string
	// Levels holds what Shoot fires at each level, from level 1.
	Levels []Volley
	// Charges are fired by letting go of ChargeKey. The weakest is first.
	Charges   []Volley
	ChargeKey Keys
}

// A Volley is the shots that a weapon fires at once.
type Volley struct {
	// Time is that between a level's volleys, or that which a charge takes.
	Time  fixed.Duration
	Shots []Shot
}

// A Shot is one bullet of a volley. It flies its first step in the tick after
// it is fired.
type Shot struct {
	// Kind is an index into Catalogue.Kinds.
	Kind uint16
	// Offset is from the ship's top-left corner to the bullet's.
	Offset fixed.Vec
	Course Course
	// Pierces says that it flies on through what it hits.
	Pierces bool
}

// A Helm is what a player is told of their own ship, to predict it exactly.
type Helm struct {
	// Now is in force. Next follows once Due has run down, unless Due is 0.
	Now, Next Loadout
	Due       fixed.Duration
	// Reload is the game time until the ship may fire, and Charge how long its
	// weapon has been charging.
	Reload, Charge fixed.Duration
}

// A Loadout is how a ship flies and fires.
type Loadout struct {
	// Speed is that along each axis, before any Button's say.
	Speed fixed.Speed
	// Weapon is 1 + an index into Catalogue.Weapons, and Level 1 + one into its
	// Levels. Both are 0 for the built-in gun.
	Weapon, Level int
}
