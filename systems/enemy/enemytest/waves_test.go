package enemytest_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/weapon"
)

func sending(wave int, name string) ecs.Plugin {
	return ecs.NewPlugin("raid", 1, func(w *ecs.World) {
		g := systems.Of(w)
		g.ScriptWave(wave, func(int, *ecs.Rand) { g.Schedule(g.Kind(name), g.Birthplace(0), 0) })
	})
}

func TestCheckFindsAMisspeltKindInAWave(t *testing.T) {
	enemytest.Check(t, sending(3, "bomber"))
	for _, wave := range []int{3, 700} {
		wantFailure(t, `did you mean "bomber"?`, func(t testing.TB) { enemytest.Check(t, sending(wave, "bommer")) })
	}
}

func campaign(last script.Step) ecs.Plugin {
	dart := &kind{Name: "dart", Health: 5, Looks: probe(kind{}).Looks} // alone, it would stay where it was born
	dive := script.Through(600*fixed.PixelPerSecond, fixed.Pixels(2000, 200), fixed.Pixels(1000, 700), fixed.Pixels(-100, 200))
	return &stage.Campaign{Name: "quest", Stages: []script.Step{
		script.Seq(script.Formation(dart, 4, fixed.Second/4, dive), script.Until(script.Cleared)),
		script.Seq(script.Wait(90*fixed.Second), last),
	}}
}

func TestCheckPlaysACampaignAndItsFormations(t *testing.T) {
	enemytest.Check(t, campaign(script.Step{}))
	wantFailure(t, `there is no kind "drat"`, func(t testing.TB) {
		enemytest.Check(t, campaign(script.Call(func(a script.Actor) { a.Game().Kind("drat") })))
	})
}

// tyrant keeps some 2,000 bullets in the air, and half of them burst.
func tyrant() *kind {
	pellet, ray := &bullet.Kind{Name: "pellet", Speed: 150 * fixed.PixelPerSecond}, &bullet.Beam{Name: "ray"}
	return &kind{Name: "tyrant", Health: 5000, Looks: probe(kind{}).Looks, Script: script.Seq(
		script.MoveTo(fixed.Pixels(1500, 540), 2*fixed.Second),
		script.Until(script.HealthBelow(50*fixed.Percent), script.Loop(
			script.Ring(pellet, 36, script.Turn(20*fixed.Degree, 3*fixed.Second)),
			script.Ring(pellet, 12, script.Then(script.Wait(fixed.Second), script.Ring(pellet, 3), script.Vanish)),
			script.Wait(200*fixed.Millisecond),
		)),
		script.Loop(script.Beam(ray, script.Aimed), script.Wait(3*fixed.Second)),
	)}
}

func TestAScriptedBossPasses(t *testing.T) {
	gametest.Long(t)
	enemytest.Check(t, tyrant())
}

func TestShotsHasBulletsAndBeams(t *testing.T) {
	a := enemytest.New(t, tyrant())
	boss := a.Spawn("tyrant", fixed.Pixels(1900, 500))
	a.RunUntil(3*fixed.Second, func() bool { return len(a.Shots()) > 0 })
	shots := a.Shots()
	if s := shots[1]; len(shots) != 48 || s.Kind != "pellet" || s.Heading != 190*fixed.Degree || s.Course.Turn != 20*fixed.Degree || s.Velocity.X >= 0 {
		t.Errorf("%d shots, and the second is %+v", len(shots), s)
	}
	a.Ship().Pos = fixed.Pixels(1468, 1000)
	a.Hit(boss, 3000)
	a.Step()
	if s := a.Shots()[48]; s.Kind != "ray" || s.Heading != fixed.Down {
		t.Errorf("the next shot is %+v, want a beam at the ship", s)
	}
}

func TestCheckKnowsAGameWithoutTheBuiltInEnemies(t *testing.T) {
	basic := probe(moves(func(e enemy.Enemy, _ *memory) { e.Look = 9 }))
	basic.Name = "basic"
	own := &game.Design{Name: "own", Plugins: []ecs.Plugin{basic}, Tuning: "game.seats = 1"}
	wantFailure(t, "the basic has Look 9", func(t testing.TB) { enemytest.Check(t, own) })
}

var twinGun = &weapon.Kind{Name: "twin", Levels: []weapon.Level{
	{Every: fixed.Second / 4, Volley: weapon.Abreast(&bullet.Kind{Name: "spark", Friendly: true}, 2, 10*fixed.Pixel)},
}}

func TestCheckFiresWeaponsAndHurtsShips(t *testing.T) {
	enemytest.Check(t, twinGun)
	for want, gear := range map[string]*ship.Gear[struct{}]{
		"a spark": {Name: "gear", Fired: func(s ship.Ship, _ *struct{}, shot ecs.Entity) {
			if s.Game().KindOf(shot).Name() == "spark" {
				panic("a spark")
			}
		}},
		"ouch": {Name: "gear", Hit: func(ship.Ship, *struct{}, ship.Hit) int { panic("ouch") }},
	} {
		wantFailure(t, want, func(t testing.TB) { enemytest.Check(t, twinGun, gear) })
	}
}

func TestFiredListsTheShotsOfAWeapon(t *testing.T) {
	a := enemytest.New(t, twinGun)
	a.Arm(twinGun, 1)
	a.Hold(wire.Shoot)
	a.Run(fixed.Second)
	if fired := a.ShipShots(); len(fired) != 8 || fired[0].Kind != "spark" || len(a.Shots()) != 0 {
		t.Errorf("the ship fired %+v", fired)
	}
}
