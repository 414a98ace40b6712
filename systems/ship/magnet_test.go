package ship_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/ship"
)

func coin(p ship.Pickup) *ship.Pickup {
	p.Name, p.Looks, p.Taken = "coin", gt.Box, func(s ship.Ship) { s.Score++ }
	return &p
}

func center(a gt.Arena, player int, at fixed.Vec) {
	s := a.Game.Ships()[player-1]
	s.Pos = at.Sub(s.Size.Half())
}

func TestAMagnetDrawsToTheNearestShipAndHoldsOn(t *testing.T) {
	p := coin(ship.Pickup{Magnet: 200 * fixed.Pixel, Still: true, Lifetime: 20 * fixed.Second})
	a := gt.New(t, 2, "", p)
	center(a, 1, fixed.Pixels(500, 310))
	center(a, 2, fixed.Pixels(500, 680))
	p.Drop(a.Engine(), fixed.Pixels(500, 500))
	far, _ := p.Drop(a.Engine(), fixed.Pixels(701, 310))
	a.Step()
	center(a, 2, fixed.Pixels(1700, 900))
	a.Run(120)
	gt.Equal(t, "the scores", fmt.Sprint(a.Player(1).Score, a.Player(2).Score), "0 1")
	gt.Equal(t, "the place of the one out of reach", a.Game.Body.Get(far).Center(), fixed.Pixels(701, 310))
}

func TestAPickupDriftsOnWhenItsShipDies(t *testing.T) {
	p := coin(ship.Pickup{Magnet: 600 * fixed.Pixel})
	a := gt.New(t, 1, "", p)
	e, _ := p.Drop(a.Engine(), fixed.Pixels(130, 600))
	a.Run(3)
	gt.Equal(t, "it flies up to the ship", a.Game.Motion.Get(e).Velocity.Y < 0, true)
	a.Player(1).Health = 0
	a.Step()
	gt.Equal(t, "its velocity", a.Game.Motion.Get(e).Velocity, fixed.Velocity{X: -140 * fixed.PixelPerSecond})
}

func TestAShipBeyondTheLineDrawsAllInAnyGame(t *testing.T) {
	for _, forward := range []fixed.Angle{fixed.Right, fixed.Down, fixed.Left, fixed.Up} {
		for ahead, want := range map[fixed.Length]int{199: 0, 201: 2} {
			p := coin(ship.Pickup{Line: 300 * fixed.Pixel, Still: true, Lifetime: 20 * fixed.Second})
			design := &game.Design{Name: "square", Field: fixed.Pixels(1000, 1000), Forward: forward, Plugins: []ecs.Plugin{p}}
			a := gt.From(t, gt.Rules(t, "", design), game.Options{}, 1)
			center(a, 1, fixed.Pixels(500, 500).Add(forward.Vec(ahead*fixed.Pixel)))
			p.Drop(a.Engine(), fixed.Pixels(50, 50))
			p.Drop(a.Engine(), fixed.Pixels(950, 950))
			p.Drop(a.Engine(), fixed.Pixels(1100, 1100)) // out of sight
			a.Run(120)
			gt.Equal(t, fmt.Sprintf("the score %d px towards %v", ahead, forward), a.Player(1).Score, want)
		}
	}
}

func TestAPickupExpiresUnlessItIsDrawn(t *testing.T) {
	p := coin(ship.Pickup{Magnet: 500 * fixed.Pixel, Pull: 100 * fixed.PixelPerSecond, Lifetime: 20 * fixed.Second})
	a := gt.New(t, 1, "pickup.coin.lifetime = 1", p)
	drawn, _ := p.Drop(a.Engine(), fixed.Pixels(500, 100))
	left, _ := p.Drop(a.Engine(), fixed.Pixels(1500, 900))
	a.Run(59)
	gt.Equal(t, "it is there before its time", a.Has(left), true)
	a.Run(1)
	gt.Equal(t, "the one that is drawn, and the other, are there", fmt.Sprint(a.Has(drawn), a.Has(left)), "true false")
}

func TestMistakesInAPickupOrAGrazeAreNamed(t *testing.T) {
	for want, p := range map[string]ecs.Plugin{
		"Magnet must be":      coin(ship.Pickup{Magnet: 90}),
		"Line must be":        coin(ship.Pickup{Line: -fixed.Pixel}),
		"Pull must be":        coin(ship.Pickup{Line: fixed.Pixel, Pull: 900}),
		"neither a Magnet":    coin(ship.Pickup{Pull: 900 * fixed.PixelPerSecond}),
		"needs a Lifetime":    coin(ship.Pickup{Still: true}),
		"Still, and has a Sp": coin(ship.Pickup{Still: true, Speed: 90 * fixed.PixelPerSecond}),
		"Lifetime must be":    coin(ship.Pickup{Lifetime: 20}),
		"Radius must be":      &ship.Graze{Radius: 40},
		"field Score":         &ship.Graze{Score: -1},
	} {
		_, err := game.NewRules(p)
		gt.Says(t, err, want)
	}
}
