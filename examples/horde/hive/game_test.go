package hive

import (
	"testing"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
	"github.com/sortie-engine/sortie/systems/ship"
)

func TestTheGameIsSound(t *testing.T) {
	if testing.Short() {
		t.Skip("it fights every kind at every speed")
	}
	enemytest.Check(t, Game)
}

func TestAThousandMitesAllFindTheShip(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Wave: 5, Invulnerable: true}, Game)
	a.Run(25 * sec)
	near := 0
	for e := range a.Game().Near(wire.RoleEnemy, a.Ship().Center(), 800*px) {
		if a.Game().KindOf(e).Name() == mite.Name {
			near++
		}
	}
	if near != 1000 {
		t.Errorf("%d mites are near the ship", near)
	}
}

func TestTheAirRunsOutWithinFiveMinutes(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Wave: 1, Invulnerable: true}, Game)
	if took := a.RunUntil(300*sec, a.World.Over); a.World.Won() || took < 290*sec {
		t.Errorf("after %v the match is won: %v", took, a.World.Won())
	}
}

func TestTheBroodDiesWithItsQueen(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Wave: 6, Invulnerable: true}, Game)
	a.Run(5 * sec)
	for e := range a.Game().Near(wire.RoleEnemy, a.Ship().Center(), 4000*px) {
		if a.Game().KindOf(e).Name() == queen.Name {
			a.Kill(e)
			break
		}
	}
	if a.RunUntil(2*sec, a.World.Won); bugsAlive(a.World.Engine()) != 0 {
		t.Errorf("%d bugs are left", bugsAlive(a.World.Engine()))
	}
}

// upgraded returns an arena whose ship has taken some cards.
func upgraded(t *testing.T, titles ...string) *enemytest.Arena {
	a := enemytest.New(t, Game)
	s, _ := ship.Get(a.World.Engine(), 1)
	for _, title := range titles {
		for _, card := range upgrades.Cards {
			if card.Title == title {
				card.Take(s)
			}
		}
	}
	a.Run(sec)
	return a
}

func TestADashIsSafeAndWithARamItKills(t *testing.T) {
	for card, lives := range map[string]bool{"Thrusters": true, "Ram": false} {
		a := upgraded(t, card)
		bug := a.Spawn(mite.Name, a.Ship().Pos.Add(xy(100, 6)))
		a.Hold(wire.Right | dash.Button.Key)
		a.Run(200 * ms)
		if a.Alive(bug) != lives || a.Ship().Health != 100 {
			t.Errorf("with %s the mite lives: %v, and the ship has %d health", card, a.Alive(bug), a.Ship().Health)
		}
	}
}

func TestPlatingSoftensABite(t *testing.T) {
	for want, cards := range map[int][]string{70: nil, 80: {"Plating"}, 85: {"Plating", "Plating"}} {
		a := upgraded(t, cards...)
		a.Spawn(mite.Name, a.Ship().Pos)
		if a.Run(100 * ms); a.Ship().Health != want {
			t.Errorf("with %v a bite leaves %d health, want %d", cards, a.Ship().Health, want)
		}
	}
}

func TestBladesComeBackAfterDeath(t *testing.T) {
	a := upgraded(t, "Blades")
	a.Game().Damage(a.Ship().Entity, 1000, 0)
	a.Run(3 * sec)
	if n := a.Game().Kind(blade.Name).Count(); n != 2 || !a.Ship().Alive() {
		t.Errorf("the ship has %d blades", n)
	}
}
