package systems

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// EnemyRules are what waves and collisions know of a kind of enemy. Package
// enemy sets them from an enemy.Kind, whose fields of the same names they are.
type EnemyRules struct {
	_ struct{}

	Score, FromWave, Weight, MaxAlive int

	// The hooks are optional. Hit returns the damage that a hit really does.
	Born, Died func(e ecs.Entity)
	Hit        func(e ecs.Entity, damage int, by wire.PlayerID) int
	// FullHealth is for a kind whose enemies are not all born with its Health.
	FullHealth func(e ecs.Entity) int
}

// FullHealth returns the health that e, which is of this kind, was born with.
func (k *Kind) FullHealth(e ecs.Entity) int {
	if k.enemy != nil && k.enemy.FullHealth != nil {
		return k.enemy.FullHealth(e)
	}
	return int(k.info.Health)
}

// SetEnemyRules gives rules to a kind that has the enemy's Role. Call it in Install.
func (k *Kind) SetEnemyRules(rules EnemyRules) {
	if k.enemy == nil {
		panic(fmt.Errorf("kind %q cannot have an enemy's rules: its Role is not wire.RoleEnemy", k.Name()))
	}
	*k.enemy = rules
}
