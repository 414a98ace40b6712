package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// props are kinds of 20 × 20 px that use the components of a shape.
var props = withGame(func(g *systems.Game) {
	kind := func(name string, role wire.Role, with ...ecs.AnyComponent) *systems.Kind {
		return g.NewKind(wire.Kind{Name: name, Role: role, Size: fixed.Pixels(20, 20), Health: 20, Looks: gt.Box}, with...)
	}
	kind("ball", wire.RoleEnemyMissile, g.Motion, g.Missile, g.Hitbox).OnSpawn(func(e ecs.Entity) {
		g.Hitbox.Get(e).Shape, g.Missile.Get(e).Damage = components.Circle, 1
	})
	kind("lance", wire.RolePlayerMissile, g.Motion, g.Missile, g.Piercing).OnSpawn(func(e ecs.Entity) { g.Missile.Get(e).Damage = 10 })
	kind("torpedo", wire.RoleEnemyMissile, g.Motion, g.Missile, g.Hull)
	kind("beam", wire.RoleEnemyMissile, g.Hitbox)
	kind("wall", wire.RoleOther, g.Barrier)
	kind("crate", wire.RoleOther, g.Hull)
	kind("turret", wire.RoleEnemy, g.Hull)
})

// underRules1 is gt.New with the first version of the rules.
func underRules1(t *testing.T, players int, tuning string, plugins ...ecs.Plugin) gt.Arena {
	rules, err := gt.Rules(t, gt.NoWaves+tuning, append(plugins, gt.Rock)...).AtVersion(1)
	gt.Must(t, err)
	return gt.From(t, rules, game.Options{}, players)
}

func TestARoundBulletMissesTheCornerThatASquareOneHits(t *testing.T) {
	a := gt.New(t, 1, "", props) // the ship's corner is at (100, 100)
	grazing, hitting := a.Spawn("ball", 84, 82), a.Spawn("ball", 84, 83)
	a.Step()
	gt.Equal(t, "the ball 10 px from the corner being left", a.Has(grazing), true)
	gt.Equal(t, "the nearer one being left", a.Has(hitting), false)
}

func TestAShipsHitboxMayBeSmallerThanItsPicture(t *testing.T) {
	a := gt.New(t, 1, "", props)
	a.Game.Hitbox.Add(a.Player(1).Entity, components.Hitbox{Shape: components.Circle, Size: fixed.Pixels(6, 6)})
	wing, rock := a.EnemyMissile(100, 100), a.Spawn("rock", 140, 100)
	a.Step()
	_, touching := a.Game.ShipTouching(a.Game.Body.Get(rock))
	gt.Equal(t, "the health, with a missile and a rock on the wings", a.Player(1).Health, 100)
	gt.Equal(t, "ShipTouching", touching, false)
	gt.Equal(t, "Touching", a.Game.Touching(wing, a.Player(1).Entity), false)

	a.Enemy(rock).Teleport(fixed.Pixels(134, 100))
	a.EnemyMissile(120, 110)
	a.Step()
	_, touching = a.Game.ShipTouching(a.Game.Body.Get(rock))
	gt.Equal(t, "the health, with both on the core", a.Player(1).Health, 60)
	gt.Equal(t, "ShipTouching", touching, true)
}

func TestACapsuleTurnsWithItsPictureAndReachesBeyondItsBody(t *testing.T) {
	a := gt.New(t, 1, "", props)
	beam, ship := a.Spawn("beam", 422, 405), a.Player(1).Entity // its centre is 300 px right of the ship's, and 300 below
	*a.Game.Hitbox.Get(beam) = components.Hitbox{Shape: components.Capsule, Size: fixed.Pixels(1000, 10)}
	for degrees, want := range map[fixed.Angle]bool{0: false, 45: true, 90: false, 135: false, 225: true} {
		a.Game.Display.Get(beam).Angle = degrees * fixed.Degree
		a.Step()
		gt.Equal(t, "touching", a.Game.Touching(beam, ship), want)
	}
	gt.Equal(t, "the health, since a beam is no Missile", a.Player(1).Health, 100)
	a.Engine().Remove(beam)
	gt.Equal(t, "touching what is gone", a.Game.Touching(beam, ship), false)
}

func TestAnEnemysHitboxFollowsItsSize(t *testing.T) {
	a := gt.New(t, 0, "")
	rock := a.Spawn("rock", 500, 500)
	a.Game.Hitbox.Add(rock, components.Hitbox{Shape: components.Circle})
	corner, side := a.PlayerMissile(0, fixed.Pixels(488, 496), 0), a.PlayerMissile(0, fixed.Pixels(590, 546), 0)
	a.Step()
	a.Enemy(rock).Size = fixed.Pixels(100, 100)
	a.Step()
	gt.Equal(t, "the missiles left", [2]bool{a.Has(corner), a.Has(side)}, [2]bool{true, false})
}

// BenchmarkRoundBullets judges 100,000 of them against four ships.
func BenchmarkRoundBullets(b *testing.B) {
	a, rng := gt.New(b, 4, "game.entity_limit = 100000", props), ecs.NewRand(1, "bullets")
	for range 100_000 {
		a.Spawn("ball", ecs.Between(rng, 0, 1900), ecs.Between(rng, 0, 1060))
	}
	for _, s := range a.Game.Ships() {
		s.Health = 1 << 30
	}
	for b.Loop() {
		a.StepStages(ecs.Collisions)
	}
}
