package systems_test

import (
	"math"
	"testing"

	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/ship"
)

func TestClientsAreToldALargeScore(t *testing.T) {
	a := gt.New(t, 1, "")
	for _, score := range []int64{0, 350, -350, 1<<31 - 1, 1 << 31, -1 << 31, 5_000_000_007, -5_000_000_007, 1<<53 - 1} {
		a.Player(1).Score = int(score)
		gt.Equal(t, "the score", a.All("ship")[0].Score(), score)
	}
}

func TestAKillOfMorePointsThanAnEventHoldsIsNotToldAsALoss(t *testing.T) {
	a := gt.New(t, 1, "", &ship.Gear[struct{}]{
		Name: "jackpot", Scored: func(_ ship.Ship, _ *struct{}, points int) int { return points << 29 },
	})
	a.Game.Damage(a.Spawn("rock", 900, 500), 30, 1)
	a.Step()
	gt.Equal(t, "the score", a.All("ship")[0].Score(), 7<<29)
	gt.Equal(t, "the event's value", a.Events()[0].Value, math.MaxInt32)
}
