package enemytest_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

var never = script.When(func(script.Actor) bool { return false })

func stages(all ...script.Step) ecs.Plugin { return &stage.Campaign{Name: "quest", Stages: all} }

// raid schedules a bomber at a height that any code may choose.
func raid(g *systems.Game, pixels int) {
	g.Schedule(g.Kind("bomber"), g.Birthplace(fixed.Length(pixels%900)*fixed.Pixel), fixed.Second)
}

func raids(height func() int) script.Step {
	return script.Repeat(9, script.Call(func(a script.Actor) { raid(a.Game(), height()) }), script.Wait(3*fixed.Second))
}

func TestEveryPluginIsComparedWithATwinAndAReloadedWorld(t *testing.T) {
	const twins, reloaded = "two matches differ", "saved and loaded differs"
	var count, chosen int
	for name, c := range map[string]struct {
		want   string
		plugin ecs.Plugin
	}{
		"a stage with math/rand":    {twins + " in wave 1", stages(raids(rand.Int))},
		"a stage with a variable":   {twins, stages(raids(func() int { count++; return count }))},
		"a stage that none reaches": {twins + " in wave 2", stages(script.Until(never), raids(rand.Int))},
		"a variable that each match sets": {twins, stages(script.Seq(
			script.Call(func(a script.Actor) { chosen = ecs.Between(a.Rand(), 0, 899) }),
			raids(func() int { return chosen }),
		))},
		"a late wave": {twins, ecs.NewPlugin("late", 1, func(w *ecs.World) {
			g := systems.Of(w)
			g.ScriptWave(700, func(int, *ecs.Rand) { raid(g, rand.Int()) })
		})},
		"gear": {twins, &ship.Gear[memory]{Name: "luck", Hit: func(_ ship.Ship, m *memory, hit ship.Hit) int {
			m.ticks = rand.Int()
			return hit.Damage
		}}},
		"a closure": {reloaded, ecs.NewPlugin("counter", 1, func(w *ecs.World) {
			g, n := systems.Of(w), 0
			g.DirectWaves(func(int, *ecs.Rand) { n++; raid(g, n) })
		})},
	} {
		t.Run(name, func(t *testing.T) {
			wantFailure(t, c.want, func(t testing.TB) { enemytest.Check(t, c.plugin) })
		})
	}
}

func TestAFormationThatNeverComesIsTriedOnTheField(t *testing.T) {
	dive := script.Through(600*fixed.PixelPerSecond, fixed.Pixels(2000, 200), fixed.Pixels(-100, 200))
	behind := func(k kind) ecs.Plugin {
		dart := probe(k)
		dart.Speed = 0 // alone, it would stay where it was born
		return stages(script.Seq(script.Until(never), script.Formation(dart, 4, fixed.Second/4, dive)))
	}
	enemytest.Check(t, behind(kind{}))
	wantFailure(t, "ouch", func(t testing.TB) {
		enemytest.Check(t, behind(kind{Died: func(enemy.Enemy, *memory) { panic("ouch") }}))
	})
}
