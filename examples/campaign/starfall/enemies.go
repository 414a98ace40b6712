package starfall

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
)

// The enemies' bullets hit only with their cores.
var (
	orb    = &bullet.Kind{Name: "orb", Damage: 34, Speed: 280 * pps, Size: xy(24, 24), Radius: 8 * px, Looks: looks.Orb}
	needle = &bullet.Kind{Name: "needle", Damage: 34, Speed: 480 * pps, Size: xy(36, 14), Radius: 6 * px, Looks: looks.Needle}
	petal  = &bullet.Kind{Name: "petal", Damage: 34, Speed: 230 * pps, Size: xy(28, 18), Radius: 7 * px, Looks: looks.Petal}
	nova   = &bullet.Kind{Name: "nova", Damage: 50, Speed: 260 * pps, Size: xy(56, 56), Radius: 20 * px, Looks: looks.Nova}
	seeker = &bullet.Kind{Name: "seeker", Damage: 50, Speed: 200 * pps, Size: xy(36, 20), Health: 8, Lifetime: 9 * sec, Looks: looks.Seeker}
	lance  = &bullet.Beam{Name: "lance", Damage: 50, Size: xy(2400, 44), Lifetime: 900 * ms, Looks: looks.Lance}
)

// fireSeeker launches a missile that gives chase for a while, and can be shot down.
func fireSeeker(veer fixed.Angle) Step {
	return Fire(seeker, Veer(veer), Accel(110*pps, 420*pps), Then(During(Wait(3500*ms), Home(75*deg))))
}

// whileInView runs steps from when the enemy comes onto the field until it is near the left edge.
func whileInView(steps ...Step) Step {
	inView := When(func(a Actor) bool { return a.Pos.X < a.Game().Field().X-a.Size.X })
	past := When(func(a Actor) bool { return a.Pos.X < 300*px })
	return Seq(Until(inView), Until(past, steps...))
}

type none = struct{}

var (
	// dart flies in formations, and fires once.
	dart = &enemy.Kind[none]{
		Name: "dart", Health: 16, Score: 100, Size: xy(48, 32), Speed: 360 * pps, Looks: looks.Dart,
		Script: whileInView(OneOf(Wait(600*ms), Wait(1200*ms), Wait(1800*ms)), Fan(orb, difficulty.Pick(1, 1, 3), 24*deg, Aimed)),
	}

	// drone weaves, and snipes.
	drone = &enemy.Kind[none]{
		Name: "drone", Health: 40, Score: 200, Size: xy(52, 52), Speed: 170 * pps, Looks: looks.Drone,
		Move: func(e enemy.Enemy, _ *none) {
			e.Pos.Y = e.Base + fixed.Scale(70*px, (110*deg).Over(e.Age).Sin())
		},
		Script: whileInView(Loop(Wait(700*ms), Repeat(2, Fire(needle, Aimed), Wait(140*ms)), reload(1300*ms))),
	}

	// gunship is slow and tough, and fires fans and seekers.
	gunship = &enemy.Kind[none]{
		Name: "gunship", Health: 220, HealthPerPlayer: 110, Score: 800, Size: xy(120, 76), Speed: 90 * pps, Looks: looks.Gunship,
		Script: whileInView(Loop(
			Repeat(3, Fan(orb, difficulty.Pick(3, 7, 9), 60*deg, Aimed, From(xy(-50, 0))), Wait(500*ms)),
			fireSeeker(40*deg), fireSeeker(-40*deg), reload(1600*ms),
		)),
	}

	// mine bursts when it is shot.
	mine = &enemy.Kind[none]{
		Name: "mine", Health: 24, Score: 150, Size: xy(48, 48), Speed: 150 * pps, Looks: looks.Mine, Needs: []ecs.Plugin{orb},
		Died: func(e enemy.Enemy, _ *none) {
			for i := range fixed.Angle(10) {
				orb.Fire(e.World(), e.Entity, e.Center(), wire.Course{Heading: e.Phase + i*36*deg, Speed: 220 * pps})
			}
		},
	}

	// spinner lays a spiral.
	spinner = &enemy.Kind[none]{
		Name: "spinner", Health: 120, HealthPerPlayer: 70, Score: 600, Size: xy(72, 72), Speed: 110 * pps, Looks: looks.Spinner,
		Script: whileInView(Spiral(petal, 4, 13*deg, paced(190*ms))),
	}

	// lancer stops, takes aim, and fires a beam.
	lancer = &enemy.Kind[none]{
		Name: "lancer", Health: 110, HealthPerPlayer: 50, Score: 500, Size: xy(100, 48), Speed: 320 * pps, Looks: looks.Lancer,
		Script: Seq(
			Wait(900*ms), cruise(0),
			Repeat(2, Beam(lance, Aimed, From(xy(-50, 0))), Wait(2400*ms)),
			cruise(420*pps),
		),
	}

	// turret stands on rock, or on a boss.
	turret = &enemy.Kind[none]{
		Name: "turret", Health: 90, HealthPerPlayer: 60, Score: 400, Size: xy(56, 56), Speed: caveSpeed, Looks: looks.Turret,
		Move:   func(e enemy.Enemy, _ *none) { e.Angle = e.Aim() - fixed.Left },
		Script: whileInView(Loop(reload(1100*ms), Repeat(3, Fire(needle, Aimed), Wait(120*ms)), reload(700*ms))),
	}
)

func cruise(speed fixed.Speed) Step {
	return enemy.Call(func(e enemy.Enemy, _ *none) { e.Velocity = fixed.Left.Velocity(speed) })
}

type cargo struct{ gift int }

// courier is harmless, and drops what it carries.
var courier = &enemy.Kind[cargo]{
	Name: "courier", Health: 20, Score: 100, Size: xy(68, 48), Speed: 190 * pps, Looks: looks.Courier, Needs: giftPlugins(),
	Died: func(e enemy.Enemy, c *cargo) { gifts[c.gift].Drop(e.World(), e.Center()) },
}
