package enemytest_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

func withState[S any](state S) ecs.Plugin {
	return &enemy.Kind[S]{Name: "probe", Health: 1, Speed: 900 * fixed.PixelPerSecond, Looks: probe(kind{}).Looks, State: state}
}

func firing(fire func(e enemy.Enemy)) ecs.Plugin {
	return probe(kind{ShotEvery: fixed.Second, Fire: func(e enemy.Enemy, _ *memory) { fire(e) }})
}

func TestCheckNamesWhatLacksItsUnit(t *testing.T) {
	slow := probe(kind{})
	slow.Speed = 200
	dot := &bullet.Kind{Name: "dot"}
	type tuned struct {
		Swing fixed.Length `tune:"swing" help:"how far it swings"`
	}
	for want, plugin := range map[string]ecs.Plugin{
		"probe: Speed is 200, which is only 2 px/s: give it a unit, as in 200 * fixed.PixelPerSecond": slow,

		"probe: ShotEvery is 60, which is only 0.01 s": probe(kind{ShotEvery: 60}),
		"probe: ShotSpeed is 400":                      probe(kind{ShotSpeed: 400}),
		"80 * fixed.Pixel":                             withState(tuned{80}),
		"probe: arcs[1] is 30":                         withState(struct{ arcs [2]fixed.Angle }{[2]fixed.Angle{fixed.Degree, 30}}),
		"probe: Home.X is 1500":                        withState(struct{ Home fixed.Vec }{fixed.Vec{X: 1500, Y: 540}}),
		"65 * fixed.Percent":                           withState(struct{ Rage fixed.Ratio }{65}),
		"mine: Swing is 80":                            ecs.NewPlugin("mine", 1, func(w *ecs.World) { ecs.Tune(w, "mine", tuned{80}) }),
		"bullet.dot: Speed is 300":                     &bullet.Kind{Name: "dot", Speed: 300},
		"beam.ray: Warning is 2":                       &bullet.Beam{Name: "ray", Warning: 2},

		"the arc of Spread is 30, which is only 2.9e-05 degrees: give it a unit, as in 30 * fixed.Degree\n\tat ": firing(func(e enemy.Enemy) {
			e.Spread(fixed.Left, 3, 30*fixed.Degree)
			e.Spread(fixed.Left, 3, 30)
		}),
		"the direction of a shot is 180": firing(func(e enemy.Enemy) { e.Shoot(180) }),
		"the direction of Ring is 15":    firing(func(e enemy.Enemy) { e.Ring(15, 8) }),
		"the period of Every is 2":       firing(func(e enemy.Enemy) { e.Every(2) }),
		"units_test.go:":                 firing(func(e enemy.Enemy) { e.Game().FireEnemyMissile(nil, e.Pos, fixed.Velocity{X: -400}) }),

		"the Velocity that a hook sets is -200": probe(kind{Born: func(e enemy.Enemy, _ *memory) { e.Velocity.X = -200 }}),
		"the Velocity that a hook sets is 90":   probe(moves(func(e enemy.Enemy, _ *memory) { e.Velocity.Y = 90 })),
		"the Speed of a bullet is 500": probe(kind{Needs: []ecs.Plugin{dot}, Born: func(e enemy.Enemy, _ *memory) {
			dot.Fire(e.World(), e.Entity, e.Center(), wire.Course{Speed: 500})
		}}),
	} {
		wantFailure(t, want, func(t testing.TB) { enemytest.Check(t, plugin) })
	}
}

func TestSmallNumbersThatAreMeantPass(t *testing.T) {
	gametest.Long(t)
	type creeping struct {
		Sink fixed.Speed `units:"-"`
		Rail fixed.Velocity
	}
	enemytest.Check(t, withState(creeping{fixed.PixelPerSecond, (fixed.Left + fixed.Degree).Velocity(100 * fixed.PixelPerSecond)}))
	enemytest.Check(t, firing(func(e enemy.Enemy) { e.Spread(fixed.Left, 2, fixed.Angle(e.Age/(3*fixed.Second))*fixed.Degree+1) }))
	enemytest.Check(t, probe(moves(func(e enemy.Enemy, _ *memory) {
		e.Velocity = (fixed.Left + fixed.Degree).Velocity(e.Speed())
	})))
	enemytest.Check(t, probe(moves(func(e enemy.Enemy, _ *memory) { e.Velocity.Y = fixed.Speed(e.Age) })))
}
