package ship_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/ship"
)

func TestAKillDropsAPickupThatOneShipTakes(t *testing.T) {
	coin := &ship.Pickup{Name: "coin", Looks: gt.Box, Chance: fixed.One, Taken: func(s ship.Ship) { s.Score += 1000 }}
	a := gt.New(t, 1, "", coin)
	a.Game.Damage(a.Spawn("rock", 400, 100), 100, 0)
	coin.Drop(a.Engine(), fixed.Pixels(400, 800))
	heard := 0
	for range 240 {
		a.Step()
		for _, e := range a.Events() {
			if e.Name == "coin" && e.Player == 1 {
				heard++
			}
		}
	}
	gt.Equal(t, "the score", a.Player(1).Score, 1000)
	gt.Equal(t, "the events", heard, 1)
	gt.Equal(t, "the coins left", len(a.All("coin")), 0)
}
