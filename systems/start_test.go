package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
)

func TestEveryShipHasAStartOfItsOwn(t *testing.T) {
	for _, tuning := range []string{
		"game.field = [810, 1080]\nship.start = [385, 950]", "ship.start = [5000, 5000]", "ship.start = [1, 1]", "",
	} {
		a := gt.New(t, 64, "game.seats = 64\n"+tuning)
		ships, field := a.Game.Ships(), fixed.Rect{Max: a.Game.Field()}
		for i, s := range ships {
			gt.Equal(t, tuning+": a start within the field", s.Pos, field.Keep(s.Pos, s.Size))
			for _, other := range ships[:i] {
				if a.Game.Touching(s.Entity, other.Entity) {
					t.Fatalf("%q: ships %d and %d start at %v and %v", tuning, other.Player, s.Player, other.Pos, s.Pos)
				}
			}
		}
	}
}
