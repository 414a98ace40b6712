package bullet_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/bullet"
)

// The flight takes short cuts with bullets that nothing has written, so each way of writing one must end them.
func TestARareWriteToAStraightStormTakesEffect(t *testing.T) {
	slow := &bullet.Kind{Name: "slow", Speed: 60 * pps}
	a := gt.New(t, 1, "", slow)
	g := a.Game
	var all []ecs.Entity
	for range 300 {
		all = append(all, fire(a, slow, ecs.Entity{}, 1000, 500, fixed.Left))
	}
	steps := func(what string, e ecs.Entity, write func(), x, y int) {
		t.Helper()
		a.Run(3)
		write()
		a.Run(1)
		gt.Equal(t, what, g.Body.Get(e).Step, fixed.Pixels(x, y))
	}
	steps("a new heading", all[70], func() { g.Course.Get(all[70]).Heading = fixed.Down }, 0, 1)
	steps("a written step", all[80], func() { g.Body.Get(all[80]).Step = fixed.Vec{} }, -1, 0)
	steps("a written column", all[90], func() { g.Course.Column(g.Kind("slow").Tables()[0])[90] = wire.Course{Speed: 120 * pps} }, 2, 0)
	steps("another speed of the game", all[100], func() { a.SetSpeed(200) }, -2, 0)

	// One grows, and only then flies into reach of the ship.
	ship := g.Ships()[0]
	health := ship.Health
	g.Hitbox.Get(all[110]).Size = fixed.Pixels(600, 600)
	g.Body.Get(all[110]).Pos = ship.Center().Add(fixed.Pixels(340, 0))
	a.Run(3)
	gt.Equal(t, "the health before it arrives", g.Ships()[0].Health, health)
	a.Run(20)
	gt.Equal(t, "the health after it has", g.Ships()[0].Health, health-20)
}
