package trace

import (
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/weapon"
)

var (
	pellet = &bullet.Kind{Name: "pellet"}
	tyrant = &kind{Name: "tyrant", Health: 100, Looks: gt.Box, Script: script.Seq(
		script.MoveTo(fixed.Pixels(1400, 540), fixed.Second),
		script.Until(script.HealthBelow(50*fixed.Percent), script.Ring(pellet, 12, script.Turn(60*fixed.Degree, 2*fixed.Second))),
		script.Beam(&bullet.Beam{Name: "ray"}, script.Aimed, script.Turn(20*fixed.Degree, 0)),
	)}
	dart  = &kind{Name: "dart", Health: 1, Looks: gt.Box}
	dive  = script.Through(600*fixed.PixelPerSecond, fixed.Pixels(2000, 200), fixed.Pixels(1000, 700), fixed.Pixels(-100, 200))
	quest = &stage.Campaign{Name: "quest", Stages: []script.Step{
		script.Seq(script.Formation(dart, 3, fixed.Second/2, dive), script.Spawn(tyrant), script.Until(script.Cleared)),
		script.Formation(dart, 2, fixed.Second, dive),
	}}
	spread = &weapon.Kind{Name: "spread", Levels: []weapon.Level{
		{Every: fixed.Second / 4, Volley: weapon.One(spark)},
		{Every: fixed.Second / 4, Volley: weapon.Fan(spark, 3, 20*fixed.Degree)},
	}}
	spark = &bullet.Kind{Name: "spark", Friendly: true, Speed: 900 * fixed.PixelPerSecond}
)

// ownGame has none of the built-in enemies.
func ownGame(t *testing.T) Options {
	design := &game.Design{Name: "own", Plugins: []ecs.Plugin{quest, spread}, BuiltinWaves: true}
	return Options{Rules: gt.Rules(t, "", design), Y: new(500 * fixed.Pixel), Ship: fixed.Pixels(300, 800), Speed: 100, Ticks: 1200}
}

func TestABossShowsItsCurvesAndInALaterPhaseItsBeam(t *testing.T) {
	o := ownGame(t)
	o.Kind, o.Ticks = "tyrant", 200
	f, svg := fly(t, o)
	gt.Equal(t, "the shots", f.Rows[200].Shots, 12)
	gt.Equal(t, "a bullet's line having many corners", len(f.tracks.all[1].corners) > 8, true)
	gt.Equal(t, "the bullets drawn, as fired and as left", strings.Count(svg, `href="#pellet.0"`) > 12, true)

	o.Health, o.Ticks = 40*fixed.Percent, 400
	f, svg = fly(t, o)
	gt.Equal(t, "the shots", f.Rows[400].Shots, 1)
	gt.Equal(t, "the warnings drawn", strings.Count(svg, `href="#ray.0"`), 1)
	gt.Equal(t, "the beam being drawn as it sweeps", strings.Count(svg, `href="#ray.1"`) >= 4, true)
}

func births(t *testing.T, f *Trace) string {
	var csv strings.Builder
	gt.Must(t, f.WriteCSV(&csv))
	return csv.String()
}

func TestAStageRunsUntilTheNextBegins(t *testing.T) {
	o := ownGame(t)
	o.Stage = 1
	f, _ := fly(t, o)
	gt.Equal(t, "being cut short while the boss lives", f.Cut, true)

	o.Kill = new(5 * fixed.Second)
	f, svg := fly(t, o)
	csv := births(t, f)
	if f.Cut || !strings.Contains(svg, "over after 6.5 s") || strings.Count(csv, ",dart,") != 3 || !strings.HasPrefix(csv, "tick,kind,x,y\n2,dart,") {
		t.Errorf("cut is %v, the caption is %q, and the births are\n%s", f.Cut, f.caption(), csv)
	}
}

func TestAWeaponIsFiredForASecond(t *testing.T) {
	o := ownGame(t)
	o.Weapon, o.Level = spread, 2
	f, svg := fly(t, o)
	gt.Equal(t, "the sparks", strings.Count(births(t, f), ",spark,"), 12)
	gt.Equal(t, "the lines", strings.Count(svg, "<polyline"), 12)
	gt.Equal(t, "being cut short", f.Cut, false)
}
