package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/net/wire"
)

// The entity limit counts everything against a missile, and missiles against
// nothing else. Beyond it there is room that is kept for what a match cannot do without.
const (
	// missileRoom is for each seat's missiles, so that players can always shoot.
	// sharedRoom is the part of it that what their missiles remember may take.
	missileRoom = 512
	sharedRoom  = missileRoom / 2
	bossRoom    = 64
)

// spawnBeyondLimit is the second try of a spawn that has met the entity limit.
func (k *Kind) spawnBeyondLimit() (ecs.Entity, bool) {
	ks, old := &k.game.Kinds, k.game.Legacy
	switch {
	case k.info.Role == wire.RolePlayerMissile && !old.Keeps(legacy.NoRoomForShots):
		return ks.spawnForPlayers(k.archetype, missileRoom)
	case k.missile || old.Keeps(legacy.BulletsCrowdOut):
		return ecs.Entity{}, false
	case k.info.Boss != "":
		return ks.spawnWithin(k.archetype, ks.missiles()+bossRoom)
	}
	return ks.spawnWithin(k.archetype, ks.missiles())
}

// spawn makes an entity that is no missile and has no kind.
func (ks *Kinds) spawn(a *ecs.Archetype) (ecs.Entity, bool) {
	e, ok := a.Spawn()
	if ok || ks.game.Legacy.Keeps(legacy.BulletsCrowdOut) {
		return e, ok
	}
	return ks.spawnWithin(a, ks.missiles())
}

// spawnForPlayers spawns in the room that is kept for each seat. Where other
// things have gone beyond the limit, the room lies beyond them.
func (ks *Kinds) spawnForPlayers(a *ecs.Archetype, room int) (ecs.Entity, bool) {
	g := ks.game
	room *= g.tuning.game.Seats
	e, ok := ks.spawnWithin(a, room)
	if ok || g.Legacy.Keeps(legacy.BulletsCrowdOut) || count(g.Collisions.friendly)+g.Collisions.piercings.archetype.Count() >= room {
		return e, ok
	}
	return ks.spawnWithin(a, ks.missiles()+bossRoom+1)
}

// spawnWithin spawns under an entity limit that is so much higher.
func (ks *Kinds) spawnWithin(a *ecs.Archetype, more int) (ecs.Entity, bool) {
	w := ks.game.world
	limit := w.EntityLimit()
	w.SetEntityLimit(limit + more)
	e, ok := a.Spawn()
	w.SetEntityLimit(limit)
	return e, ok
}

// missiles counts the missiles of both sides, and what they remember.
func (ks *Kinds) missiles() int {
	n := ks.game.Collisions.piercings.archetype.Count()
	for _, k := range ks.all {
		if k.missile {
			n += k.Count()
		}
	}
	return n
}
