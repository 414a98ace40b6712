package systems

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/internal/suggest"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Kind is a sort of entity that players see, in one world.
type Kind struct {
	game      *Game
	index     uint16
	info      wire.Kind
	archetype *ecs.Archetype
	enemy     *host.EnemyRules // nil unless it is an enemy
	onSpawn   []func(ecs.Entity)
}

// ofKind is on every entity of a Kind. The archetype's name stands for it in
// the hash, which therefore survives a new kind.
type ofKind struct {
	index uint16 `names:"kinds"`
}

// NewKind declares a kind of entity that is sent to clients and drawn, such as
// a pick-up. It has a Body, a Display and the given components. With Motion it
// flies by itself. With Motion, Missile and a missile's Role it also hits.
// With Hull and the enemy's Role it can be shot, and hurts to touch. With Hull
// and the Role of an enemy's missile it can be shot down. Missiles pass through
// any other Role, whose Hull is hurt by Game.Damage.
func (g *Game) NewKind(info wire.Kind, with ...ecs.AnyComponent) *Kind {
	k := &Kind{game: g, index: uint16(len(g.kinds)), info: info}
	has := func(c ecs.AnyComponent) bool { return slices.Contains(with, c) }
	err := checkKind(info)
	switch {
	case err != nil:
	case g.find(info.Name) != nil:
		err = fmt.Errorf("two kinds have that Name: rename one")
	case info.Role == wire.RoleShip && g.ship != nil:
		err = fmt.Errorf("its Role is reserved: there is one kind of ship")
	case info.Role == wire.RoleEnemy && (!has(g.Hull) || info.Health == 0):
		err = fmt.Errorf("its Role needs the component Hull, and a Health")
	case isMissile(info.Role) && has(g.Missile) != (has(g.Motion) || has(g.Course)):
		err = fmt.Errorf("its Role needs the components Motion and Missile, or Course and Missile; a beam has none of them")
	}
	if err != nil {
		panic(fmt.Errorf("kind %q: %w", info.Name, err))
	}
	k.archetype = g.world.NewArchetype(info.Name, append([]ecs.AnyComponent{g.Body, g.Display, g.kindOf}, with...)...)
	g.kinds = append(g.kinds, k)
	g.collisions.admit(k, has(g.Hull))
	if info.Role == wire.RoleEnemy {
		k.enemy = &host.EnemyRules{}
		g.enemies = append(g.enemies, k)
	}
	return k
}

// Kinds returns every kind, in the order of the catalogue.
func (g *Game) Kinds() []*Kind { return g.kinds }

// Kind returns the kind with the given name. It panics if there is none, which
// in a plugin's Install is reported as a mistake at start-up.
func (g *Game) Kind(name string) *Kind {
	k := g.find(name)
	if k != nil {
		return k
	}
	var names []string
	for _, k := range g.kinds {
		names = append(names, k.info.Name)
	}
	const advice = "add its plugin to the Needs of the one that uses it"
	if near, ok := suggest.Nearest(name, names); ok {
		panic(fmt.Errorf("there is no kind %q: did you mean %q? If not, %s", name, near, advice))
	}
	panic(fmt.Errorf("there is no kind %q: %s", name, advice))
}

func (g *Game) find(name string) *Kind {
	for _, k := range g.kinds {
		if k.info.Name == name {
			return k
		}
	}
	return nil
}

// KindOf returns e's kind, or nil if it is not Alive or has none.
func (g *Game) KindOf(e ecs.Entity) *Kind {
	if of := g.kindOf.Get(e); of != nil {
		return g.kinds[of.index]
	}
	return nil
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

// Tables returns the tables that hold the kind's entities.
func (k *Kind) Tables() []*ecs.Table { return k.archetype.Tables() }

// OnSpawn has f fill in each new entity of the kind, whoever spawns it: a wave's
// script, say, or game.Options.Spawn. Call it in Install.
func (k *Kind) OnSpawn(f func(ecs.Entity)) { k.onSpawn = append(k.onSpawn, f) }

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
	g.nesting.enter(k)
	body := g.Body.Get(e)
	body.Pos, body.Size = pos, k.info.Size
	g.kindOf.Get(e).index = k.index
	if hull := g.Hull.Get(e); hull != nil {
		hull.Health = int(k.info.Health)
	}
	if k.enemy != nil {
		g.events.spawned.Emit(EnemySpawned{Enemy: e, Kind: k})
	}
	for _, f := range k.onSpawn {
		f(e)
	}
	if prepare != nil && g.world.Alive(e) {
		prepare(e)
	}
	if k.enemy != nil && k.enemy.Born != nil && g.world.Alive(e) {
		k.enemy.Born(e)
	}
	g.nesting.leave()
	return e, g.world.Alive(e)
}

func (k *Kind) full() bool {
	return k.enemy != nil && k.enemy.MaxAlive > 0 && k.Count() >= k.enemy.MaxAlive
}

// indexOr returns the kind's index, or that of fallback if k is nil.
func (k *Kind) indexOr(fallback *Kind) uint16 { return cmp.Or(k, fallback).index }
