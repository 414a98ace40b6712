package starfall

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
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

func TestABossGrowsWithTheTeamAndChangesPhase(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Invulnerable: true, Tuning: "enemy.geode.takes = 1"}, Game)
	if _, err := a.World.AddPlayer(2); err != nil {
		t.Fatal(err)
	}
	boss := a.Spawn("geode", xy(1900, 400))
	if full := a.Enemy(boss).FullHealth(); full != 2500 {
		t.Fatalf("against two players it has %d health", full)
	}
	for phase, damage := range []int{875, 1, 875} { // to 65%, past it, and past 30%
		a.Run(3 * sec)
		a.Hit(boss, damage)
		a.Run(100 * ms)
		if look := a.Enemy(boss).Look; int(look) != phase {
			t.Errorf("at %d health it is in phase %d, want %d", a.Enemy(boss).Health, look, phase)
		}
	}
}

func TestKillsInARowScoreUpToThreeTimes(t *testing.T) {
	a := enemytest.New(t, Game)
	a.Step()
	kill := func() int {
		before := a.Ship().Score
		a.Kill(a.Spawn("dart", xy(900, 900)))
		return a.Ship().Score - before
	}
	first, second := kill(), kill()
	for range 30 {
		kill()
	}
	most := kill()
	a.Run(4 * sec)
	if late := kill(); first != 100 || second != 110 || most != 300 || late != 100 {
		t.Errorf("kills score %d, %d, at most %d, and after a pause %d", first, second, most, late)
	}
}

func TestABombClearsBulletsWhileThereIsOneLeft(t *testing.T) {
	a := enemytest.New(t, Game)
	for i, cleared := range []bool{true, true, false} {
		bullet := a.Spawn("orb", xy(600, 500))
		a.Hold(wire.Button2)
		a.Step()
		a.Hold(0)
		a.Step()
		if a.Alive(bullet) == cleared {
			t.Errorf("press %d: the bullet is alive: %v", i+1, a.Alive(bullet))
		}
	}
}

func TestSpeedUpsComeInThreeSteps(t *testing.T) {
	a := enemytest.New(t, Game)
	for _, want := range []fixed.Ratio{115 * pct, 130 * pct, 145 * pct, 145 * pct} {
		a.Spawn("up-speed", a.Ship().Pos)
		a.Run(100 * ms)
		if s, _ := ship.Get(a.World.Engine(), 1); s.Speed() != want {
			t.Errorf("the speed is %v, want %v", s.Speed(), want)
		}
	}
}
