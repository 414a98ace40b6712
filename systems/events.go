package systems

import (
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// EnemySpawned is the event of an enemy's birth. Like the other events here, it
// is read from ecs.Events.
type EnemySpawned = rules.EnemySpawned

// EnemyDestroyed is the event of an enemy being killed, or escaping.
type EnemyDestroyed = rules.EnemyDestroyed

// MissileDestroyed is the event of a missile being spent, or leaving the field.
type MissileDestroyed = rules.MissileDestroyed

// PlayerDamaged is the event of a player losing health.
type PlayerDamaged = rules.PlayerDamaged

// PlayerDied is the event of a player's health reaching 0.
type PlayerDied = rules.PlayerDied

// ShotFired is the event of a ship firing one missile or bullet.
type ShotFired = rules.ShotFired

// WaveBegan is the event of a wave beginning.
type WaveBegan = rules.WaveBegan

// NewEvent declares an event that clients are told of, and returns the function
// that sends one. That fills in the event's Name and Tick. A tick sends at most 1,024.
func (g *Game) NewEvent(name string) (send func(wire.Event)) { return g.rules.Events.New(name) }
