package pickup_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/pickup"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

func TestIsSound(t *testing.T) { enemytest.Check(t, pickup.Plugin) }

func TestAFifthOfKillsDropOneAndNoEscapeDoes(t *testing.T) {
	a := enemytest.New(t, pickup.Plugin)
	for range 500 {
		a.Spawn("basic", fixed.Pixels(-39, 500))
	}
	if a.Run(100 * fixed.Millisecond); len(a.All("basic")) != 0 || len(a.All("pickup")) != 0 {
		t.Fatalf("%d enemies and %d pick-ups are left, want none", len(a.All("basic")), len(a.All("pickup")))
	}
	for range 500 {
		a.Kill(a.Spawn("basic", fixed.Pixels(1000, 500)))
	}
	if a.Step(); len(a.All("pickup")) < 70 || len(a.All("pickup")) > 130 {
		t.Errorf("500 kills dropped %d, want about 100", len(a.All("pickup")))
	}
}

func TestHealsUpToFullHealthAndTellsClients(t *testing.T) {
	for health, gain := range map[int]int{40: 25, 90: 10} {
		a := enemytest.New(t, pickup.Plugin)
		a.Ship().Health = health
		e := a.Spawn("pickup", fixed.Pixels(300, 100))
		a.RunUntil(2*fixed.Second, func() bool { return !a.Alive(e) })
		events := a.World.Events()
		if a.Ship().Health != health+gain || len(events) != 1 || events[0].Name != "healed" || int(events[0].Value) != gain {
			t.Errorf("from %d: health %d and events %+v, want a gain of %d", health, a.Ship().Health, events, gain)
		}
	}
}

func TestPassesADeadShip(t *testing.T) {
	a := enemytest.New(t, pickup.Plugin)
	a.Ship().Health = 0
	e := a.Spawn("pickup", fixed.Pixels(170, 100))
	if a.Run(fixed.Second); !a.Alive(e) || a.Ship().Health != 0 {
		t.Errorf("alive is %v, and the dead ship has health %d", a.Alive(e), a.Ship().Health)
	}
}
