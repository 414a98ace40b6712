package starfall

import (
	"flag"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
	"github.com/sortie-engine/sortie/systems/ship"
)

var seeds = flag.Uint64("seeds", 1, "how many matches the newcomer plays at each difficulty")

// newcomer plays a match badly, and reports whether it won. It holds Fire, and never
// dodges, bombs, charges or looks out for rock. Twice a second it turns towards the
// height of the nearest enemy.
func newcomer(t *testing.T, level string, seed uint64) bool {
	a := enemytest.NewWith(t, enemytest.Options{Wave: 1, Seed: seed, Choices: "difficulty=" + level}, Game)
	a.Ship().Pos = xy(200, 525)
	for !a.World.Over() {
		at, goal, keys := a.Ship().Center(), middle, wire.Shoot
		if e, ok := a.Game().Nearest(wire.RoleEnemy, at); ok {
			goal = a.Game().Body.Get(e).Center().Y
		}
		if goal < at.Y-90*px {
			keys |= wire.Up
		} else if goal > at.Y+90*px {
			keys |= wire.Down
		}
		a.Hold(keys)
		a.Run(500 * ms)
		if a.World.Tick() > 30*60*60 {
			t.Fatal("the match does not end")
		}
	}
	s, _ := ship.Get(a.World.Engine(), 1)
	t.Logf("%s, seed %d: stage %d after %d s, with %d lives", level, seed, a.World.Wave(), a.World.Tick()/60, s.Lives())
	return a.World.Won()
}

func TestANewcomerWinsOnEasyAlone(t *testing.T) {
	for _, level := range difficulty.Values {
		var won uint64
		for seed := range *seeds {
			if newcomer(t, level, seed+1) {
				won++
			}
		}
		t.Logf("%s: won %d of %d", level, won, *seeds)
		if mostly := 2*won > *seeds; mostly != (level == "Easy") {
			t.Errorf("it won %d of %d matches on %s", won, *seeds, level)
		}
	}
}

func TestABossTakesAboutAMinuteOfPerfectHits(t *testing.T) {
	for _, name := range []string{"warden", "geode", "heart"} {
		a := enemytest.NewWith(t, enemytest.Options{Invulnerable: true}, Game)
		boss := a.Spawn(name, xy(1900, 400))
		a.Hold(wire.Shoot)
		took := a.RunUntil(300*sec, func() bool {
			if a.Alive(boss) {
				a.Ship().Pos = a.Enemy(boss).Center().Sub(xy(230, 15))
			}
			return !a.Alive(boss)
		})
		t.Logf("the %s takes %d s", name, took/sec)
		if took < 60*sec || took > 72*sec {
			t.Errorf("the %s takes %d s with the first gun, want 60 to 72", name, took/sec)
		}
	}
}

// firepower returns the damage that the ship deals in 15 s to a boss that stands 600 px ahead.
func firepower(a *enemytest.Arena) int {
	boss := a.Spawn("geode", xy(1430, 410))
	a.Ship().Pos = xy(770, 525)
	a.Hold(wire.Shoot)
	a.Run(3 * sec)
	before := a.Enemy(boss).Health
	a.Run(15 * sec)
	return before - a.Enemy(boss).Health
}

func TestNoGunsPickUpWeakensAShip(t *testing.T) {
	const tough = "[enemy.geode]\ntakes = 1\nhealth = 100000"
	for level := 1; level <= 3; level++ {
		var powers []int
		for i := range guns {
			a := enemytest.NewWith(t, enemytest.Options{Invulnerable: true, Tuning: tough}, Game)
			a.Step()
			a.Arm(guns[(i+1)%len(guns)], level)
			a.Spawn(gifts[i].Name, a.Ship().Pos)
			a.Run(sec)
			powers = append(powers, firepower(a))
		}
		want := 500 * (level + 1)
		for i, power := range powers {
			if power < fixed.Scale(want, 95*pct) || power > fixed.Scale(want, 105*pct) {
				t.Errorf("after %s at level %d it deals %d, want about %d", gifts[i].Name, level, power, want)
			}
		}
	}
}
