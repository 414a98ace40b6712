// Package roster is how package enemy tells package systems about its kinds,
// without either exporting the means.
package roster

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Roster is a world's resource.
type Roster struct {
	// Breeds is keyed by the name of the kind.
	Breeds map[string]*Breed
	// Outside reports an enemy that has left the field, which goes at the end of the tick.
	Outside func(ecs.Entity)
}

// A Breed is what waves and collisions know of a kind of enemy.
type Breed struct {
	Score, FromWave, Weight, MaxAlive int
	// Init fills a new enemy in, and Born then runs the kind's own hook.
	Init, Born func(ecs.Entity)
	// Hit returns the damage that a hit really does.
	Hit  func(e ecs.Entity, damage int, by wire.PlayerID) int
	Died func(ecs.Entity)
}
