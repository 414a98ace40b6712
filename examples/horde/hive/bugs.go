package hive

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/horde/looks"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
)

type bug = enemy.Kind[struct{}]

var acid = &bullet.Kind{Name: "acid", Damage: 30, Speed: 300 * pps, Size: xy(26, 26), Radius: 9 * px, Lifetime: 5 * sec, Looks: looks.Acid}

var (
	// mite is the horde itself: slow, frail, and never alone.
	mite = &bug{
		Name: "mite", Health: 20, Score: 10, Size: xy(28, 28), Spacing: 32 * px, Speed: 165 * pps, MaxAlive: 1000,
		Looks: looks.Mite, Script: Chase(),
	}

	// skitter is nearly as quick as a ship.
	skitter = &bug{
		Name: "skitter", Health: 30, Score: 30, Size: xy(28, 28), Spacing: 32 * px, Speed: 320 * pps,
		Looks: looks.Skitter, Script: Chase(),
	}

	// spitter stops now and then, and spits if it is in sight.
	spitter = &bug{
		Name: "spitter", Health: 40, Score: 50, Size: xy(40, 40), Spacing: 56 * px, Speed: 130 * pps, Looks: looks.Spitter,
		Script: Loop(
			During(OneOf(Wait(1500*ms), Wait(2*sec), Wait(2500*ms)), Chase()),
			If(inSight, Fire(acid, Aimed)), During(Wait(400*ms), Chase(Speed(20*pps))),
		),
	}

	// brute plods, glows, and charges.
	brute = &bug{
		Name: "brute", Health: 400, Score: 200, Size: xy(60, 60), Spacing: 90 * px, Speed: 110 * pps, Looks: looks.Brute,
		Script: Loop(
			SetLook(0), During(OneOf(Wait(3*sec), Wait(4*sec)), Chase()),
			SetLook(1), During(Wait(600*ms), Chase(Speed(20*pps))), During(Wait(900*ms), Chase(Speed(420*pps))),
		),
	}

	// queen lays mites as she comes. Wounded, she is quicker and sprays acid all round.
	queen = &bug{
		Name: "queen", Boss: "The Queen", Health: 2000, HealthPerPlayer: 3750, Score: 5000,
		Size: xy(120, 120), Spacing: 170 * px, Speed: 100 * pps, Looks: looks.Queen,
		Script: Together(
			Loop(Repeat(12, Spawn(mite), Wait(50*ms)), Wait(2*sec)),
			Seq(
				Until(HealthBelow(50*pct), Together(Chase(), Loop(Wait(1600*ms), Fan(acid, 7, 70*deg, Aimed)))),
				SetLook(1), Play(looks.Roar),
				Together(Chase(Speed(150*pps)), Spiral(acid, 9, 13*deg, 450*ms)),
			),
		),
	}
)

var inSight = When(func(a Actor) bool { return a.Game().View().Contains(a.Center()) })

func bugsAlive(w *ecs.World) (n int) {
	for _, k := range systems.Of(w).Kinds() {
		if k.Role() == wire.RoleEnemy {
			n += k.Count()
		}
	}
	return n
}
