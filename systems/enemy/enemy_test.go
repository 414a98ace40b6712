package enemy_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func TestPartsReferSafelyToTheirParent(t *testing.T) {
	type core struct{ Part ecs.Entity }
	boss := kind(func(k *enemy.Kind[core]) {
		k.Needs, k.MaxAlive = []ecs.Plugin{gt.Rock}, 1
		k.Born = func(e enemy.Enemy, s *core) {
			part, _ := e.Spawn("rock", e.Center().Add(fixed.Pixels(0, 100)))
			s.Part = part.Entity
		}
	})
	a := gt.New(t, 0, "", boss)
	e := a.Spawn("mine", 500, 500)
	gt.Equal(t, "a second one, over the cap", a.Spawn("mine", 0, 0), ecs.Entity{})
	a.Step()
	part := a.Enemy(enemy.StateOf[core](a.Enemy(e)).Part)
	gt.Equal(t, "the part's place", part.Pos, fixed.Pixels(500, 600))
	gt.Equal(t, "the part's parent", part.Parent, e)
	gt.Equal(t, "the state of another kind", enemy.StateOf[core](part), nil)

	a.Enemy(e).Remove()
	a.Step()
	parent, ok := part.Other(part.Parent)
	gt.Equal(t, "finding the parent that is gone", ok, false)
	gt.Equal(t, "its state", enemy.StateOf[core](parent), nil)
	gt.Equal(t, "events of a removal", len(gt.Events[systems.EnemyDestroyed](a)), 0)
}

func TestEveryKeepsItsRateAtEverySpeed(t *testing.T) {
	for _, speed := range []int{50, 100, 137, 200} {
		n := 0
		a := gt.New(t, 0, "", kind(func(k *enemy.Kind[none]) {
			k.Move = func(e enemy.Enemy, _ *none) {
				if e.Every(100 * fixed.Millisecond) {
					n++
				}
			}
		}))
		a.SetSpeed(speed)
		a.Spawn("mine", 500, 500)
		a.Run(600)
		gt.Equal(t, "periods in 600 ticks", n, speed)
	}
}

func TestTeleportTouchesNothingOnTheWay(t *testing.T) {
	to := fixed.Pixels(0, 100)
	for _, c := range []struct {
		want int
		move func(enemy.Enemy, *none)
	}{
		{80, func(e enemy.Enemy, _ *none) { e.Pos = to }},
		{100, func(e enemy.Enemy, _ *none) { e.Teleport(to) }},
		{100, func(e enemy.Enemy, _ *none) { // and then takes a part along
			e.Teleport(to)
			part, _ := e.Spawn("rock", fixed.Pixels(900, 900))
			part.Teleport(to)
		}},
	} {
		a := gt.New(t, 1, "", kind(func(k *enemy.Kind[none]) { k.Move = c.move }))
		a.Spawn("mine", 500, 100)
		a.Step()
		gt.Equal(t, "the ship's health", a.Player(1).Health, c.want)
	}
}
