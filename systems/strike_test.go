package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems"
)

func lance(a gt.Arena, x, y, through int, speed fixed.Speed) ecs.Entity {
	e := a.Spawn("lance", x, y)
	a.Game.Piercing.Get(e).Left, a.Game.Motion.Get(e).Velocity.X = through, speed
	return e
}

func wall(a gt.Arena, x, y int, b components.Barrier) ecs.Entity {
	e := a.Spawn("wall", x, y)
	*a.Game.Barrier.Get(e) = b
	return e
}

func TestPiercingHitsEachTargetOnceAndInOrderAtAnySpeed(t *testing.T) {
	for _, speed := range []fixed.Speed{300 * pps, 60_000 * pps} {
		a := gt.New(t, 0, "", props)
		last, third, first, second := a.Spawn("rock", 700, 500), a.Spawn("rock", 600, 500), a.Spawn("rock", 500, 500), a.Spawn("rock", 510, 500)
		missile := lance(a, 400, 510, 2, speed)
		a.Run(60)
		gt.Equal(t, "the healths", [4]int{a.Enemy(first).Health, a.Enemy(second).Health, a.Enemy(third).Health, a.Enemy(last).Health}, [4]int{20, 20, 20, 30})
		gt.Equal(t, "the missile being left", a.Has(missile), false)
	}
}

func TestPiercingRemembersACrowdWhenItComesBack(t *testing.T) {
	a := gt.New(t, 0, "game.entity_limit = 300", props)
	for range 250 {
		a.Spawn("rock", 500, 500)
	}
	for range 3 { // there is room only if what is remembered is forgotten with the missile
		missile := lance(a, 400, 510, 1000, 600*pps)
		a.Run(20)
		a.Game.Motion.Get(missile).Velocity.X = -600 * pps
		a.Run(20)
		gt.Equal(t, "the targets left to it", a.Game.Piercing.Get(missile).Left, 750)
		a.Engine().Remove(missile)
		a.Step()
	}
	gt.Equal(t, "the rocks left", len(a.All("rock")), 0)
}

func TestABarrierStopsTheMissilesThatMeetItFirst(t *testing.T) {
	const fast = 60_000 * pps
	for _, c := range []struct {
		x       int
		barrier components.Barrier
		health  int
	}{
		{450, components.Barrier{Friendly: true}, 30},
		{500, components.Barrier{Friendly: true}, 30}, // at the same moment
		{501, components.Barrier{Friendly: true}, 5},
		{450, components.Barrier{Hostile: true}, 5},
	} {
		a := gt.New(t, 0, "", props)
		rock, wall := a.Spawn("rock", 500, 500), wall(a, c.x, 510, c.barrier)
		a.PlayerMissile(0, fixed.Pixels(400, 510), fast)
		piercing := lance(a, 400, 510, 9, fast)
		a.Step()
		gt.Equal(t, "the rock's health", a.Enemy(rock).Health, c.health)
		gt.Equal(t, "the lance being left", a.Has(piercing), !c.barrier.Friendly)
		gt.Equal(t, "the missile being spent on the wall", gt.Events[systems.MissileDestroyed](a)[0].Target == wall, c.health == 30)
	}
}

func TestAPodShieldsItsShipAndLetsItFire(t *testing.T) {
	a := gt.New(t, 1, "", props)
	wall(a, 170, 105, components.Barrier{Hostile: true})
	theirs, _ := a.Game.FireEnemyMissile(nil, fixed.Pixels(300, 110), fixed.Velocity{X: -600 * pps})
	ours, _ := a.Game.FirePlayerMissile(a.Player(1))
	a.Run(30)
	gt.Equal(t, "the missiles left", [2]bool{a.Has(theirs), a.Has(ours)}, [2]bool{false, true})
	gt.Equal(t, "the health", a.Player(1).Health, 100)
}

func TestAMissileWithAHullCanBeShotDown(t *testing.T) {
	a := gt.New(t, 1, "", props)
	torpedo, rock := a.Spawn("torpedo", 450, 505), a.Spawn("rock", 500, 500)
	for range 3 {
		a.PlayerMissile(1, fixed.Pixels(400, 510), 60_000*pps)
	}
	a.Step()
	gt.Equal(t, "the event", gt.Events[systems.MissileDestroyed](a)[2], systems.MissileDestroyed{Missile: torpedo, Kind: a.Game.Kind("torpedo")})
	gt.Equal(t, "the health behind it", a.Enemy(rock).Health, 15)

	a = underRules1(t, 0, "", props)
	torpedo = a.Spawn("torpedo", 450, 505)
	a.PlayerMissile(0, fixed.Pixels(450, 510), 0)
	a.Step()
	gt.Equal(t, "its health under rules 1", a.Game.Hull.Get(torpedo).Health, 20)
}

func TestWhateverHasAHullCanBeHurt(t *testing.T) {
	a := gt.New(t, 1, "", props)
	turret, crate := a.Spawn("turret", 500, 500), a.Spawn("crate", 500, 600)
	a.PlayerMissile(1, fixed.Pixels(500, 505), 0)
	a.PlayerMissile(1, fixed.Pixels(500, 605), 0)
	a.Step()
	gt.Equal(t, "the healths after a missile each", [2]int{a.Game.Hull.Get(turret).Health, a.Game.Hull.Get(crate).Health}, [2]int{5, 20})
	for _, e := range []ecs.Entity{turret, crate, a.Spawn("torpedo", 0, 0)} {
		a.Game.Damage(e, 4, 1)
		gt.Equal(t, "surviving a scratch", a.Has(e), true)
		a.Game.Damage(e, 16, 1)
		gt.Equal(t, "surviving the rest", a.Has(e), false)
	}
	a.Game.Damage(a.Player(1).Entity, 30, 0)
	gt.Equal(t, "the ship's health", a.Player(1).Health, 70)
}
