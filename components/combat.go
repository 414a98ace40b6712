package components

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Hull belongs to what can be hurt: ships and enemies.
type Hull struct {
	Health int
}

// A Pilot is the player in a ship.
type Pilot struct {
	Player wire.PlayerID
	Keys   wire.Keys
	Score  int
	// Reload is the game time until the ship may fire.
	Reload fixed.Duration
	// Grace is the game time until touching an enemy hurts again.
	Grace fixed.Duration
	// Move and Aim are the rest of the player's wire.Input.
	Move wire.Stick `save:"optional"`
	Aim  wire.Aim   `save:"optional"`
}

// Input returns all that the player holds.
func (p *Pilot) Input() wire.Input {
	return wire.Input{Keys: p.Keys, Move: p.Move, Aim: p.Aim}
}

// A Missile is spent on the first target that it meets.
type Missile struct {
	Damage int
	// Owner is the player who scores by it, if any.
	Owner wire.PlayerID
	// Source is the index of the kind that fired it. A new kind shifts that, so
	// it is not in the state hash.
	Source uint16 `hash:"-" names:"kinds,zero"`
}

// A Flight is what every enemy has, whatever its kind.
type Flight struct {
	// Velocity is applied at the start of the enemy's every tick. At birth it is
	// the kind's speed, backwards.
	Velocity fixed.Velocity
	// Age is the game time since birth.
	Age fixed.Duration
	// Base is the height of birth or, in a game that flies up or down, its x.
	Base fixed.Length
	// Phase is drawn at birth, so that enemies of a kind do not move as one.
	Phase fixed.Angle
	// Reload is the game time until the next volley.
	Reload fixed.Duration
	// Parent is the enemy that spawned this one, if any. It may be gone.
	Parent ecs.Entity
}
