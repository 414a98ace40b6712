package rules

import (
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/suggest"
	"github.com/sortie-engine/sortie/net/wire"
)

// Kinds are a world's kinds, in the order of the catalogue.
type Kinds struct {
	game    *Game
	all     []*Kind
	enemies []*Kind
	tag     ecs.Component[ofKind]
	nesting nesting
}

// ofKind is on every entity of a Kind. The archetype's name stands for it in
// the hash, which therefore survives a new kind.
type ofKind struct {
	_ struct{} `save:"systems.ofKind"`

	index uint16 `names:"kinds"`
}

func (ks *Kinds) install(g *Game) {
	ks.game, ks.tag = g, ecs.Register[ofKind](g.world)
	g.world.AddNames("kinds", func() (names []string) {
		for _, k := range ks.all {
			names = append(names, k.Name())
		}
		return names
	})
	g.world.OnRestore(func() { ks.nesting.kinds = ks.nesting.kinds[:0] }) // left only by a panic
}

// New declares a kind of entity that is sent to clients and drawn.
func (ks *Kinds) New(info wire.Kind, with ...ecs.AnyComponent) *Kind {
	g := ks.game
	k := &Kind{game: g, index: uint16(len(ks.all)), info: info}
	has := func(c ecs.AnyComponent) bool { return slices.Contains(with, c) }
	k.missile = has(g.Missile)
	err := checkKind(info)
	switch {
	case err != nil:
	case ks.find(info.Name) != nil:
		err = fmt.Errorf("two kinds have that Name: rename one")
	case info.Role == wire.RoleShip && g.Ships.kind != nil:
		err = fmt.Errorf("its Role is reserved: there is one kind of ship")
	case info.Role == wire.RoleEnemy && (!has(g.Hull) || info.Health == 0):
		err = fmt.Errorf("its Role needs the component Hull, and a Health")
	case isMissile(info.Role) && has(g.Missile) != (has(g.Motion) || has(g.Course)):
		err = fmt.Errorf("its Role needs the components Motion and Missile, or Course and Missile; a beam has none of them")
	}
	if err != nil {
		panic(fmt.Errorf("kind %q: %w", info.Name, err))
	}
	k.archetype = g.world.NewArchetype(info.Name, append([]ecs.AnyComponent{g.Body, g.Display, ks.tag}, with...)...)
	ks.all = append(ks.all, k)
	g.Collisions.admit(k, has(g.Hull))
	if info.Role == wire.RoleEnemy {
		k.enemy = &EnemyRules{}
		ks.enemies = append(ks.enemies, k)
	}
	return k
}

// All returns every kind, in the order of the catalogue.
func (ks *Kinds) All() []*Kind { return ks.all }

// Named returns the kind with the given name.
func (ks *Kinds) Named(name string) *Kind {
	k := ks.find(name)
	if k != nil {
		return k
	}
	var names []string
	for _, k := range ks.all {
		names = append(names, k.info.Name)
	}
	const advice = "add its plugin to the Needs of the one that uses it"
	if near, ok := suggest.Nearest(name, names); ok {
		panic(fmt.Errorf("there is no kind %q: did you mean %q? If not, %s", name, near, advice))
	}
	panic(fmt.Errorf("there is no kind %q: %s", name, advice))
}

func (ks *Kinds) find(name string) *Kind {
	for _, k := range ks.all {
		if k.info.Name == name {
			return k
		}
	}
	return nil
}

// Of returns e's kind, or nil if it is not Alive or has none.
func (ks *Kinds) Of(e ecs.Entity) *Kind {
	if of := ks.tag.Get(e); of != nil {
		return ks.all[of.index]
	}
	return nil
}

// EnemyRules are what waves and collisions know of an enemy.Kind, whose fields
// of the same names they are.
type EnemyRules struct {
	Score, FromWave, Weight, MaxAlive int
	Speed                             fixed.Speed
	Spacing                           fixed.Length
	// Hooks may be nil.
	Hooks EnemyHooks
	// Reacts says that their OnHit or OnDied does something. If not, neither is called.
	Reacts bool

	chase fixed.Speed // at which it chases for all its life, or 0
}

// EnemyHooks are how a kind of enemy hears of its entities.
type EnemyHooks interface {
	OnBorn(e ecs.Entity)
	// OnHit returns the damage that a blow really does.
	OnHit(e ecs.Entity, damage int, by wire.PlayerID) int
	OnDied(e ecs.Entity)
}

// What follows is for the kits' Install. They are no methods of Kind, which every plugin holds.

// SetEnemyRules is for a kind with wire.RoleEnemy.
func (*Kinds) SetEnemyRules(k *Kind, r EnemyRules) { *k.enemy = r }

// SetLooks replaces a kind's looks.
func (*Kinds) SetLooks(k *Kind, looks []wire.Look) {
	if err := checkLooks(looks); err != nil {
		panic(fmt.Errorf("kind %q: %w", k.Name(), err))
	}
	k.info.Looks = looks
}
