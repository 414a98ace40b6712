package recipes

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func staged(t *testing.T, script Step) *enemytest.Arena {
	return enemytest.NewWith(t, enemytest.Options{Wave: 1, Invulnerable: true}, &stage.Campaign{Name: "stages", Stages: []Step{script}})
}

func TestTheShieldStopsShotsForFiveSeconds(t *testing.T) {
	a := enemytest.New(t, ShieldBar, Seed)
	shoot := func() {
		Seed.Fire(a.World.Engine(), ecs.Entity{}, a.Ship().Center().Add(fixed.Pixels(100, 0)), wire.Course{Heading: fixed.Left})
		a.Run(fixed.Second)
	}
	a.Hold(wire.Button1)
	shoot()
	want(t, "health behind the shield", a.Ship().Health, 100)
	s, _ := ship.Get(a.World.Engine(), 1)
	want(t, "the bar", ShieldBar.Of(s).Get(), int(4*fixed.Second))
	a.Run(4 * fixed.Second)
	shoot()
	want(t, "health once it is spent", a.Ship().Health, 80)
}

func TestTheBlastKillsWhatIsNearAndTheComboCountsIt(t *testing.T) {
	a := enemytest.New(t, Blast, Combo)
	for _, x := range []int{300, 350, 900} {
		a.Spawn("basic", fixed.Pixels(x, 100))
	}
	a.Hold(wire.Button2)
	a.Step()
	want(t, "enemies left", len(a.All("basic")), 1)
	want(t, "score", a.Ship().Score, 100+200)
	a.Game().Damage(a.Ship().Entity, 1, 0)
	a.Kill(a.All("basic")[0])
	want(t, "score after a hit", a.Ship().Score, 300+100)
}

func TestARepairHeals(t *testing.T) {
	a := enemytest.New(t, Repair)
	a.Ship().Health = 10
	a.Spawn("repair", a.Ship().Pos)
	a.Step()
	want(t, "health", a.Ship().Health, 40)
}

func TestShipsStartInTheMiddle(t *testing.T) {
	want(t, "start", enemytest.New(t, Centre).Ship().Pos, fixed.Pixels(840, 540))
}

func TestTheQueenChangesAtHalfHealth(t *testing.T) {
	a := enemytest.New(t, Queen)
	queen := a.Spawn("queen", fixed.Pixels(1900, 500))
	a.Run(2500 * fixed.Millisecond)
	a.Hit(queen, 451)
	a.Run(100 * fixed.Millisecond)
	want(t, "look", a.Enemy(queen).Look, 1)
	want(t, "shots", len(a.Shots()), 16+3)
}

func TestTheWitchsPhasesEndByDamageOrByTime(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Invulnerable: true}, Witch)
	witch := a.Spawn("witch", fixed.Pixels(1900, 500))
	a.Run(3 * fixed.Second)
	a.Hit(witch, 1000)
	a.Run(39 * fixed.Second)
	want(t, "the first bonus", a.Ship().Score, 20_000)
	want(t, "the last shot", a.Shots()[len(a.Shots())-1].Kind, "snake")
	a.RunUntil(2*fixed.Second, func() bool { return !a.Alive(witch) })
}

func TestAGrazeScoresAndAGemIsDrawn(t *testing.T) {
	a := enemytest.New(t, Graze, Gem, Seed)
	Seed.Fire(a.World.Engine(), ecs.Entity{}, a.Ship().Center().Add(fixed.Pixels(100, 35)), wire.Course{Heading: fixed.Left})
	a.Run(fixed.Second)
	want(t, "score by the graze", a.Ship().Score, 200)
	Gem.Drop(a.World.Engine(), a.Ship().Center().Add(fixed.Pixels(0, 80)))
	a.Run(fixed.Second)
	want(t, "score with the gem", a.Ship().Score, 1200)
}

func TestABlobSplits(t *testing.T) {
	a := enemytest.New(t, Blob)
	a.Kill(a.Spawn("blob", fixed.Pixels(900, 500)))
	want(t, "mines", len(a.All("mine")), 3)
}

func TestATurretRidesOnItsFortAndShieldsIt(t *testing.T) {
	a := enemytest.New(t, Fort)
	fort := a.Spawn("fort", fixed.Pixels(1500, 500))
	a.Run(fixed.Second)
	turret := a.All("turret")[0]
	want(t, "the turret's place", a.Enemy(turret).Pos, fixed.Pixels(1440, 440))
	a.Hit(fort, 100)
	a.Kill(turret)
	a.Hit(fort, 15)
	want(t, "health", a.Enemy(fort).Health, 285)
}

func TestAGunnerFollowsTheDifficulty(t *testing.T) {
	for value, expected := range map[string][2]int{"Easy": {40, 1}, "Hard": {100, 15}} {
		a := enemytest.NewWith(t, enemytest.Options{Choices: "difficulty=" + value}, Gunner)
		gunner := a.Spawn("gunner", fixed.Pixels(1800, 500))
		a.Run(3500 * fixed.Millisecond)
		want(t, value+"'s health and shots", [2]int{a.Enemy(gunner).Health, len(a.Shots())}, expected)
	}
}

func TestTheFuseBurstsAnOldMine(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Invulnerable: true}, Fuse)
	mine := a.Spawn("mine", fixed.Pixels(1200, 800))
	want(t, "seconds", a.RunUntil(30*fixed.Second, func() bool { return !a.Alive(mine) })/fixed.Second, 20)
	want(t, "shots", len(a.Shots()), 8)
}

func TestTheStagesLastTheirTime(t *testing.T) {
	for seconds, script := range map[fixed.Duration]Step{32: Descent, 90: ScoreAttack} {
		a := staged(t, script)
		want(t, "seconds", a.RunUntil(100*fixed.Second, a.World.Won)/fixed.Second, seconds)
	}
}

func TestFocusSlowsAShipThatFliesUp(t *testing.T) {
	a := enemytest.New(t, Vertical)
	from := a.Ship().Pos
	a.Hold(wire.Up | wire.Button1 | wire.Shoot)
	a.Run(fixed.Second)
	want(t, "way", a.Ship().Pos.Sub(from), fixed.Pixels(0, -80))
	want(t, "heading", a.ShipShots()[0].Heading, fixed.Up)
}

func TestACrowdFindsTheShipInTheYard(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Wave: 1}, TwinStick)
	a.RunUntil(30*fixed.Second, func() bool { return a.Ship().Health < 100 })
	want(t, "grunts", len(a.All("grunt")), 50)
}

func TestAShipCoastsAndAMineWraps(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Invulnerable: true}, Drift, Mine)
	mine := a.Spawn("mine", fixed.Pixels(900, 500))
	a.Hold(wire.Up)
	a.Run(fixed.Second)
	a.Hold(0)
	from := a.Ship().Pos.X
	a.Run(fixed.Second)
	want(t, "pixels coasted", (a.Ship().Pos.X-from)/(10*fixed.Pixel), 36)
	a.Run(60 * fixed.Second)
	want(t, "the mine is alive", a.Alive(mine), true)
}

func TestEachDifficultyHasItsScores(t *testing.T) {
	want(t, "the option", enemytest.New(t, Ranked).World.Rules().BestScores().By[0], Difficulty)
}

func TestTheRecipesAreSound(t *testing.T) {
	enemytest.Check(t, Blob, Fort, Fuse, Queen, Witch, Gunner, Grunt, ShieldBar, Blast, Repair, Combo, Centre, Graze, Gem)
}
