package enemy_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func TestShotsFlyInTheirDirections(t *testing.T) {
	for want, fire := range map[string]func(e enemy.Enemy){
		"[225]":            func(e enemy.Enemy) { e.Shoot(e.Aim()) },
		"[150 180 210]":    func(e enemy.Enemy) { e.Spread(fixed.Left, 3, 60*fixed.Degree) },
		"[90]":             func(e enemy.Enemy) { e.Spread(fixed.Down, 1, 60*fixed.Degree) },
		"[10 100 190 280]": func(e enemy.Enemy) { e.Ring(10*fixed.Degree, 4) },
	} {
		a := gt.New(t, 1, "", kind(func(k *enemy.Kind[none]) {
			k.ShotEvery, k.ShotSpeed, k.Fire = fixed.Second/60, 600*pps, func(e enemy.Enemy, _ *none) { fire(e) }
		}))
		a.Spawn("mine", 132+300+20, 115+300-20) // its muzzle is 300 px each way from the ship's centre
		var degrees []int
		for _, m := range shots(a) {
			degrees = append(degrees, int((m.Step.Angle()+fixed.Degree/2)/fixed.Degree))
			gt.Equal(t, "the length of a step", fmt.Sprintf("%.2f", m.Step.Len().Pixels()), "10.00")
		}
		gt.Equal(t, "the directions", fmt.Sprint(degrees), want)
	}
}

func TestDamageIsPutDownToTheShooter(t *testing.T) {
	a := gt.New(t, 1, "")
	a.Enemy(a.Spawn("rock", 185, 100)).Shoot(fixed.Left)
	a.Step()
	gt.Equal(t, "the event", gt.Events[systems.PlayerDamaged](a)[0], systems.PlayerDamaged{Player: 1, Amount: 20, By: a.Game.Kind("rock")})
}
