package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems"
)

func TestBoxesMustOverlapAndTouchingEdgesMiss(t *testing.T) {
	for touching, inwards := range map[fixed.Vec]fixed.Vec{
		fixed.Pixels(484, 510): {X: 1}, fixed.Pixels(540, 510): {X: -1},
		fixed.Pixels(510, 492): {Y: 1}, fixed.Pixels(510, 540): {Y: -1},
	} {
		a := gt.New(t, 0, "")
		a.Spawn("rock", 500, 500)
		miss, hit := a.PlayerMissile(0, touching, 0), a.PlayerMissile(0, touching.Add(inwards), 0)
		a.Step()
		gt.Equal(t, "the touching missile being left", a.Has(miss), true)
		gt.Equal(t, "the overlapping missile being left", a.Has(hit), false)
	}
}

func TestNothingTunnels(t *testing.T) {
	const fast = 600_000 * pps // 10,000 px a tick
	a := gt.New(t, 2, "")
	target := a.Spawn("rock", 900, 700)
	a.PlayerMissile(1, fixed.Pixels(0, 710), fast)
	a.Game.FireEnemyMissile(nil, fixed.Pixels(1900, 110), fixed.Velocity{X: -fast})
	a.Enemy(a.Spawn("rock", 1900, 200)).Velocity.X = -fast
	a.Step()
	gt.Equal(t, "the health of the enemy that a missile crossed", a.Enemy(target).Health, 15)
	gt.Equal(t, "the health of the ship that a missile crossed", a.Player(1).Health, 80)
	gt.Equal(t, "the health of the ship that an enemy crossed", a.Player(2).Health, 80)
}

func TestCrossingAPathAtAnotherMomentIsAMiss(t *testing.T) {
	a := gt.New(t, 0, "")
	rock := a.Spawn("rock", 900, 100)
	a.Enemy(rock).Velocity.Y = 60 * 900 * pps
	a.PlayerMissile(0, fixed.Pixels(800, 900), 60*1000*pps)
	a.Step()
	gt.Equal(t, "the health", a.Enemy(rock).Health, 30)
}

func TestAMissileIsSpentOnTheFirstTargetMetAndThenTheOldest(t *testing.T) {
	a := gt.New(t, 0, "")
	gone := a.Spawn("rock", 0, 0)
	far, older, younger := a.Spawn("rock", 600, 500), a.Spawn("rock", 500, 490), a.Spawn("rock", 500, 500)
	a.Step()
	a.Enemy(gone).Remove() // which puts the youngest first in storage
	missile := a.PlayerMissile(0, fixed.Pixels(400, 510), 60*300*pps)
	a.Step()
	gt.Equal(t, "the healths", [3]int{a.Enemy(far).Health, a.Enemy(older).Health, a.Enemy(younger).Health}, [3]int{30, 15, 30})
	gt.Equal(t, "the event", gt.Events[systems.MissileDestroyed](a)[0],
		systems.MissileDestroyed{Missile: missile, Kind: a.Game.Kind("player-missile"), Target: older})
}

func TestWhatDiesAbsorbsNothingMore(t *testing.T) {
	a := gt.New(t, 3, "")
	rock, pos := a.Spawn("rock", 500, 500), fixed.Pixels(510, 510)
	a.PlayerMissile(3, pos, 0)
	a.PlayerMissile(2, pos, 0)
	spare := a.PlayerMissile(1, pos, 0)
	a.Player(1).Health = 20
	a.EnemyMissile(110, 110)
	spareShot := a.EnemyMissile(110, 110)
	a.Step()
	gt.Equal(t, "the rock being left", a.Has(rock), false)
	gt.Equal(t, "the third missile being left", a.Has(spare), true)
	gt.Equal(t, "the scores", [3]int{a.Player(1).Score, a.Player(2).Score, a.Player(3).Score}, [3]int{0, 7, 0})
	gt.Equal(t, "the second shot being left", a.Has(spareShot), true)
}

func TestPlayersMissilesAreJudgedFirst(t *testing.T) {
	a := gt.New(t, 1, "")
	a.Player(1).Health = 20
	a.Enemy(a.Spawn("rock", 120, 100)).Health = 15
	a.PlayerMissile(1, fixed.Pixels(130, 110), 0)
	a.Step()
	gt.Equal(t, "the health after killing what touched it", a.Player(1).Health, 20)
}

func TestTouchingCosts20AtMostOnceASecond(t *testing.T) {
	for speed, second := range map[int]int{100: 60, 200: 30, 50: 120} {
		a := gt.New(t, 1, "")
		a.SetSpeed(speed)
		rock := a.Spawn("rock", 100, 100)
		a.Spawn("rock", 110, 100)
		a.Run(second)
		gt.Equal(t, "the health within a second", a.Player(1).Health, 80)
		a.Step()
		gt.Equal(t, "the health after it", a.Player(1).Health, 60)
		gt.Equal(t, "the cause", gt.Events[systems.PlayerDamaged](a)[0].By, a.Game.Kind("rock"))
		gt.Equal(t, "the enemy's health", a.Enemy(rock).Health, 30)
	}
}

func TestThereIsNoFriendlyFire(t *testing.T) {
	a := gt.New(t, 2, "")
	a.Player(2).Pos = a.Player(1).Pos
	rock := a.Spawn("rock", 500, 500)
	ours, theirs := a.PlayerMissile(1, fixed.Pixels(110, 110), 0), a.EnemyMissile(510, 510)
	a.Step()
	gt.Equal(t, "the healths", [3]int{a.Player(1).Health, a.Player(2).Health, a.Enemy(rock).Health}, [3]int{100, 100, 30})
	gt.Equal(t, "both missiles being left", a.Has(ours) && a.Has(theirs), true)
}
