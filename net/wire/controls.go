package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// Controls say how a game's ships are flown. With the zero value they move
// eight ways, start and stop at once, and fire straight ahead.
type Controls struct {
	// Analog lets a stick fly the ship in any direction and at any share of its
	// speed. It also makes a diagonal no faster than any other direction.
	Analog bool
	// Aim lets players point their ships, and so their weapons, with a mouse, the
	// arrow keys or a second stick. The ship's box does not turn with its picture,
	// so a square ship with a round hitbox suits it best.
	Aim bool
	// Accel, unless zero, is how much nearer the ship's velocity comes in each
	// second to the one that its player asks for. With Turn it is the thrust.
	Accel fixed.Speed
	// Drag is the speed that a ship with an Accel loses in each second while it is
	// not driven. With no Drag it coasts on.
	Drag fixed.Speed
	// Turn, unless zero, is how far a ship can turn in a second. Left and right then
	// turn it, up thrusts the way that it points, and down thrusts backwards. In a
	// game with Aim it turns towards the aim while it is not turned by hand.
	Turn fixed.Angle
	// Wrap brings a ship that flies over an edge of the field in at the opposite one.
	Wrap bool
	// Fire names the default keys for Shoot, as a Button's Default does.
	Fire string
	// ShowHitbox has each player shown what of their ship collides, at all times.
	// A Stance can show it only while its button is held.
	ShowHitbox bool
}

// A Button gives a meaning to one of the keys Button1 to Button4.
type Button struct {
	Key Keys
	// Label is what players see, such as "Bomb".
	Label string
	// Default names up to three keys that press it until a player chooses others,
	// with spaces between: a capital letter, a digit, "Shift", "Space", "MouseLeft"
	// or "MouseRight". The page keeps W, A, S, D, P, T and M. If it is empty, each
	// button has two letters of its own.
	Default string
	// Speed, unless zero, is short for a Stance that has this Speed.
	Speed fixed.Ratio
}

// A Stance changes how a ship flies and fires while a button is held.
type Stance struct {
	Key Keys
	// Speed, unless zero, scales the ship's speed.
	Speed fixed.Ratio
	// Weapon, unless zero, replaces that of the Loadout.
	Weapon int
	// ShowHitbox has the player shown what of their ship collides.
	ShowHitbox bool
}

// A Dash sends a ship off in a straight line when a button goes down.
type Dash struct {
	// Key is 0 in a game that has no dash.
	Key   Keys
	Speed fixed.Speed
	// Time is how long it lasts, and Cooldown how long after its end the next can begin.
	Time, Cooldown fixed.Duration
	// Protects says that the ship cannot be hurt meanwhile.
	Protects bool
}
