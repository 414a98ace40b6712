package festival

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

func TestTheGameIsSound(t *testing.T) {
	if testing.Short() {
		t.Skip("it fights every kind at every speed")
	}
	enemytest.Check(t, Game)
}

func start(t *testing.T) *enemytest.Arena {
	a := enemytest.New(t, Game)
	a.Step()
	return a
}

func shipIn(a *enemytest.Arena) ship.Ship {
	s, _ := ship.Get(a.World.Engine(), 1)
	return s
}

func TestAFlareCostsTheBonusOfOneCard(t *testing.T) {
	a := start(t)
	boss := a.Spawn("luna", xy(340, 0))
	for card, want := range []int{200_000, 0, 500_000 + luna.Score} {
		a.Run(2600 * ms)
		if card == 1 {
			a.Hold(wire.Button2)
			a.Step()
			a.Hold(0)
		}
		before := a.Ship().Score
		a.Hit(boss, 10_000)
		if got := a.Ship().Score - before; got != want {
			t.Errorf("card %d scores %d, want %d", card+1, got, want)
		}
	}
	if a.Alive(boss) {
		t.Error("she outlives her third card")
	}
}

func TestANearMissIsAGrazeAndMakesWishesWorthMore(t *testing.T) {
	a := start(t)
	bead.Fire(a.World.Engine(), ecs.Entity{}, a.Ship().Center().Add(xy(11, -100)), wire.Course{Heading: 90 * deg})
	a.Run(sec)
	wish.Drop(a.World.Engine(), a.Ship().Center().Add(xy(80, 0)))
	a.Run(sec)
	if s := shipIn(a); !s.Alive() || grazes.Of(s).Get() != 1 || s.Score != 200+1010 {
		t.Errorf("alive: %v, with %d grazes and a score of %d", s.Alive(), grazes.Of(s).Get(), s.Score)
	}
}

func TestTheTopOfTheFieldGathersEmbersForABetterWeapon(t *testing.T) {
	a := start(t)
	a.Ship().Pos = xy(700, 300)
	for i := range perLevel {
		ember.Drop(a.World.Engine(), xy(20*i, 700))
	}
	a.Run(2 * sec)
	if _, level := weapon.Of(shipIn(a)); level != 2 {
		t.Errorf("the level is %d, with %d power", level, power.Of(shipIn(a)).Get())
	}
}

func TestAContinueCostsTheScore(t *testing.T) {
	a := start(t)
	a.Ship().Score = 5000
	for range 3 {
		a.RunUntil(6*sec, func() bool { return a.Ship().Alive() && !shipIn(a).Protected() })
		a.Game().DamageShip(a.Ship(), 1, nil)
	}
	a.Run(sec)
	if err := a.World.Choose(1, "continue", "Yes"); err != nil {
		t.Fatal(err)
	}
	a.Run(100 * ms)
	if s := shipIn(a); !s.Alive() || s.Lives() != 2 || s.Score != 0 || continues.Left(s) != 1 {
		t.Errorf("alive: %v, with %d lives, %d continues and a score of %d", s.Alive(), s.Lives(), continues.Left(s), s.Score)
	}
}
