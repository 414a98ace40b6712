package host

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// Kits are the controls that the engine's own kits work, such as packages enemy
// and art. A kind is its index in the catalogue.
type Kits struct {
	// These are for a plugin's Install.

	// SetEnemyRules is for a kind with wire.RoleEnemy.
	SetEnemyRules func(kind uint16, rules EnemyRules)
	SetLooks      func(kind uint16, looks []wire.Look)
	// Reserve keeps room for n of a kind under the entity limit.
	Reserve func(kind uint16, n int)
	// DisableWaves has a wave begin only if a script or a director fills it.
	DisableWaves func()

	// MissileGone reports whether a missile has left the field for good. That is
	// never so while its Body's Pos is within the field.
	MissileGone func(ecs.Entity) bool
}

// EnemyRules are what waves and collisions know of an enemy.Kind, whose fields
// of the same names they are.
type EnemyRules struct {
	Score, FromWave, Weight, MaxAlive int

	// The hooks are optional. Hit returns the damage that a hit really does.
	Born, Died func(e ecs.Entity)
	Hit        func(e ecs.Entity, damage int, by wire.PlayerID) int
}
