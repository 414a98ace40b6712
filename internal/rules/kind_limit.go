package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/net/wire"
)

// Players can always shoot, for there is room beyond the entity limit that
// nothing else may take. It is counted in entities for each seat. Half of it is
// shared with what their missiles remember.
const (
	missileRoom = 512
	sharedRoom  = missileRoom / 2
)

// spawnBeyondLimit is the second try of a spawn that has met the entity limit.
func (k *Kind) spawnBeyondLimit() (ecs.Entity, bool) {
	if k.info.Role != wire.RolePlayerMissile || k.game.Legacy.Keeps(legacy.NoRoomForShots) {
		return ecs.Entity{}, false
	}
	return k.game.Kinds.spawnForPlayers(k.archetype, missileRoom)
}

func (ks *Kinds) spawnForPlayers(a *ecs.Archetype, room int) (ecs.Entity, bool) {
	g := ks.game
	limit := g.world.EntityLimit()
	g.world.SetEntityLimit(limit + room*g.tuning.game.Seats)
	e, ok := a.Spawn()
	g.world.SetEntityLimit(limit)
	return e, ok
}
