package rules

import (
	"cmp"
	"iter"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Kind is a sort of entity that players see, in one world.
type Kind struct {
	game      *Game
	index     uint16
	info      wire.Kind
	archetype *ecs.Archetype
	enemy     *EnemyRules    // nil unless it is an enemy
	missile   bool           // it has the component Missile, as a beam or a wall has not
	bullet    bool           // Bullets flies it
	sources   []*extraSource // of its first table, once the Scene knows them
	onSpawn   []func(ecs.Entity)
}

// Name returns the kind's name.
func (k *Kind) Name() string { return k.info.Name }

// Index returns the kind's place in the catalogue, as in wire.Entity.Kind.
func (k *Kind) Index() uint16 { return k.index }

// Role returns what the kind is to a player.
func (k *Kind) Role() wire.Role { return k.info.Role }

// Size returns the kind's box.
func (k *Kind) Size() fixed.Vec { return k.info.Size }

// FullHealth returns the health that e, a living entity of the kind, was born with.
func (k *Kind) FullHealth(e ecs.Entity) int {
	if d := k.game.Display.Get(e); d != nil && k.info.Scaled {
		return int(d.Values[wire.ValueFullHealth])
	}
	return int(k.info.Health)
}

// Count returns how many of the kind are alive.
func (k *Kind) Count() int { return k.archetype.Count() }

// All iterates over the living entities of the kind, in the order in which they are
// stored. The loop may spawn, remove and break freely; it does not meet what it spawns.
func (k *Kind) All() iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for _, t := range k.Tables() {
			for row, e := range t.Entities() {
				if t.Alive(row) && !yield(e) {
					return
				}
			}
		}
	}
}

// Tables returns the tables that hold the kind's entities, to read them by columns.
func (k *Kind) Tables() []*ecs.Table { return k.archetype.Tables() }

// OnSpawn has f fill in each new entity of the kind, whoever spawns it: a wave's
// script, say, or game.Options.Spawn. Call it in Install.
func (k *Kind) OnSpawn(f func(ecs.Entity)) { k.onSpawn = append(k.onSpawn, f) }

// Birthplace returns where one of the kind is born in a wave: just ahead of the
// view, and so far across it.
func (k *Kind) Birthplace(across fixed.Length) fixed.Vec {
	return k.game.Field.Birthplace(across, k.info.Size)
}

// Spawn makes an entity with its top-left corner at pos. It reports false at
// the entity limit, or if as many of an enemy kind live as it allows.
func (k *Kind) Spawn(pos fixed.Vec) (ecs.Entity, bool) { return k.SpawnWith(pos, nil) }

// SpawnWith is Spawn with a say in the birth: prepare may change the new
// entity's components before an enemy kind's Born hook sees them.
func (k *Kind) SpawnWith(pos fixed.Vec, prepare func(ecs.Entity)) (ecs.Entity, bool) {
	if k.full() {
		return ecs.Entity{}, false
	}
	e, ok := k.archetype.Spawn()
	if !ok {
		e, ok = k.spawnBeyondLimit()
	}
	if !ok {
		return e, false
	}
	g := k.game
	g.Kinds.nesting.enter(k)
	body := g.Body.Get(e)
	body.Pos, body.Size = pos, k.info.Size
	g.Kinds.tag.Get(e).index = k.index
	if hull := g.Hull.Get(e); hull != nil {
		hull.Health = int(k.info.Health)
	}
	if k.enemy != nil {
		g.Events.spawned.Emit(EnemySpawned{Enemy: e, Kind: k})
	}
	for _, f := range k.onSpawn {
		f(e)
	}
	if prepare != nil && g.world.Alive(e) {
		prepare(e)
	}
	if k.enemy != nil && k.enemy.Hooks != nil && g.world.Alive(e) {
		k.enemy.Hooks.OnBorn(e)
	}
	if g.Terrain.Maps != nil && k.bornInTheOpen() {
		body.Pos = g.Terrain.Open(body.Pos, body.Size)
	}
	if k.enemy != nil && g.world.Alive(e) {
		g.Movement.noteBirth(e, body)
	}
	g.Kinds.nesting.leave()
	return e, g.world.Alive(e)
}

// bornInTheOpen leaves out missiles, which end at once in a wall, and ships, which have their own rule.
func (k *Kind) bornInTheOpen() bool {
	return k.info.Role == wire.RoleEnemy || k.info.Role == wire.RoleOther
}

func (k *Kind) full() bool {
	return k.enemy != nil && k.enemy.MaxAlive > 0 && k.Count() >= k.enemy.MaxAlive
}

// indexOr returns the kind's index, or that of fallback if k is nil.
func (k *Kind) indexOr(fallback *Kind) uint16 { return cmp.Or(k, fallback).index }
