package ship_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/ship"
)

var orbiter = &ship.Pod{Name: "orbiter", Looks: gt.Box, Radius: 60 * fixed.Pixel, Turn: 90 * fixed.Degree, Max: 2, Blocks: true}

func TestPodsShareAnOrbitUntilTheShipDies(t *testing.T) {
	a := gt.New(t, 2, "", orbiter)
	first, _ := orbiter.Give(get(a, 1))
	second, _ := orbiter.Give(get(a, 1))
	_, third := orbiter.Give(get(a, 1))
	gt.Equal(t, "a third was given", third, false)
	a.Hold(1, wire.Right|wire.Down)
	a.Run(60)
	center := a.Player(1).Center()
	gt.Equal(t, "the first's place", a.Game.Body.Get(first).Center().Sub(center), fixed.Pixels(60, 0))
	gt.Equal(t, "the second's place", a.Game.Body.Get(second).Center().Sub(center), fixed.Pixels(-60, 0))
	gt.Equal(t, "the other ship's pods", orbiter.Count(get(a, 2)), 0)

	a.Game.DamageShip(a.Player(1), 100, nil)
	a.Step()
	gt.Equal(t, "the pods left", len(a.All("orbiter")), 0)
}
