package diver_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/diver"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

func TestIsSound(t *testing.T) { enemytest.Check(t, diver.Kind) }

func TestWarnsAndThenHitsAShipThatHoldsStill(t *testing.T) {
	for _, ship := range []fixed.Vec{fixed.Pixels(100, 1000), fixed.Pixels(600, 20), fixed.Pixels(1800, 800)} {
		a := enemytest.New(t, diver.Kind)
		a.Ship().Pos = ship
		e := a.Spawn("diver", fixed.Pixels(1950, 300))
		if took := a.RunUntil(10*fixed.Second, func() bool { return a.Enemy(e).Look == 1 }); took != 3*fixed.Second {
			t.Errorf("it warns after %g s, want 3", took.Seconds())
		}
		locked := a.Enemy(e).Pos
		if a.Run(500 * fixed.Millisecond); a.Enemy(e).Pos != locked {
			t.Error("it moves during its warning")
		}
		if a.RunUntil(5*fixed.Second, func() bool { return !a.Alive(e) }); a.Ship().Health != 80 {
			t.Errorf("the ship at %v has health %d, want 80", ship, a.Ship().Health)
		}
	}
}

func TestMissesAShipThatMovesOnceItDives(t *testing.T) {
	a := enemytest.New(t, diver.Kind)
	e := a.Spawn("diver", fixed.Pixels(1950, 300))
	a.Run(3600 * fixed.Millisecond)
	a.Ship().Pos.Y += 150 * fixed.Pixel
	if a.RunUntil(5*fixed.Second, func() bool { return !a.Alive(e) }); a.Ship().Health != 100 {
		t.Errorf("the ship has health %d, want 100", a.Ship().Health)
	}
}
