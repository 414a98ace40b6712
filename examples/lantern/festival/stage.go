package festival

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/lantern/looks"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/hud"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

// What hurts of a bullet is well within its picture. Each has a look in every colour.
var (
	bead  = &bullet.Kind{Name: "bead", Size: xy(18, 18), Radius: 6 * px, Speed: 200 * pps, Looks: looks.Bead}
	petal = &bullet.Kind{Name: "petal", Size: xy(24, 14), Radius: 5 * px, Speed: 200 * pps, Looks: looks.Petal}
	star  = &bullet.Kind{Name: "star", Size: xy(24, 24), Radius: 7 * px, Speed: 170 * pps, Looks: looks.Star}
	globe = &bullet.Kind{Name: "globe", Size: xy(56, 56), Radius: 21 * px, Speed: 240 * pps, Looks: looks.Globe}
	silk  = &bullet.Kind{Name: "silk", Size: xy(18, 18), Radius: 5 * px, Speed: 300 * pps, Ribbon: 1100 * ms, Margin: 200 * px, Lifetime: 9 * sec, Looks: looks.Silk}

	rose, amber, jade, azure, violet = WithLook(0), WithLook(1), WithLook(2), WithLook(3), WithLook(4)
)

var (
	moth = &enemy.Kind[none]{
		Name: "moth", Health: 9, Score: 300, Size: xy(44, 36), Speed: 220 * pps, Unclamped: true, Looks: looks.Moth,
		Needs: prizes, Died: drop(1, 0),
		Script: Seq(Wait(700*ms), Repeat(2, Fan(petal, rank.Pick(1, 3, 5), 30*deg, Aimed, Speed(swift(190, 240, 300)), azure), Wait(1300*ms))),
	}
	lamp = &enemy.Kind[none]{
		Name: "lamp", Health: 110, HealthPerPlayer: 50, Score: 2000, Size: xy(56, 68), Speed: 190 * pps, Looks: looks.Lamp,
		Needs: prizes, Died: drop(2, 4),
		Script: linger(Loop(
			Ring(bead, rank.Pick(10, 20, 32), Aimed, amber), Wait(250*ms),
			Ring(bead, rank.Pick(10, 20, 32), Aimed, Veer(9*deg), Speed(150*pps), rose), Wait(pace(1300, 950, 700)),
		)),
	}
	koi = &enemy.Kind[none]{
		Name: "koi", Health: 220, HealthPerPlayer: 110, Score: 5000, Size: xy(56, 110), Speed: 170 * pps, Looks: looks.Koi,
		Needs: prizes, Died: drop(3, 6),
		Script: linger(Loop(
			Fan(silk, rank.Pick(2, 3, 5), 70*deg, Aimed, Veer(-45*deg), Turn(50*deg, 1500*ms), rose), Wait(1100*ms),
			Fan(silk, rank.Pick(2, 3, 5), 70*deg, Aimed, Veer(45*deg), Turn(-50*deg, 1500*ms), amber), Wait(1100*ms),
		)),
	}
)

// linger has an enemy come to a stop, attack for a while, and float off downstream.
func linger(attack Step) Step {
	stop := enemy.Call(func(e enemy.Enemy, _ *none) { e.Velocity = fixed.Velocity{} })
	return Seq(Wait(1600*ms), stop, During(Wait(6*sec), attack), Steer(Heading(fixed.Down), Accel(90*pps, 260*pps)))
}

var prizes = []ecs.Plugin{ember, wish}

// drop is a Died hook that scatters embers and wishes.
func drop(embers, wishes int) func(enemy.Enemy, *none) {
	return func(e enemy.Enemy, _ *none) {
		scatter(e, ember, embers)
		scatter(e, wish, wishes)
	}
}

func scatter(e enemy.Enemy, p *ship.Pickup, n int) {
	for i := range n {
		p.Drop(e.World(), e.Center().Add(e.Rand().Angle().Vec(fixed.Length(i)*9*px)))
	}
}

var (
	swoop = Through(250*pps, xy(130, -40), xy(160, 260), xy(405, 440), xy(680, 330), xy(860, 160)).Facing()
	loop  = Through(270*pps, xy(-40, 140), xy(330, 170), xy(560, 330), xy(405, 470), xy(260, 320), xy(480, 130), xy(620, -50)).Facing()
	fall  = Through(230*pps, xy(300, -40), xy(220, 200), xy(320, 420), xy(170, 620), xy(-50, 700)).Facing()
)

func flock(p Path) Step { return Formation(moth, 7, 260*ms, p) }
func both(p Path) Step  { return Together(flock(p), flock(p.Mirrored(middle))) }

// enter sends one of a kind down the river at each x.
func enter(kind ecs.Plugin, xs ...int) (step Step) {
	for _, x := range xs {
		step = Seq(step, Spawn(kind, At(xy(x, -60))), Wait(500*ms))
	}
	return step
}

var river = &stage.Campaign{Name: "river", Stages: []Step{Seq(
	Show(looks.River), Play(looks.RiverTheme),
	Show(&hud.Banner{Name: "title", Text: "Lantern River", Detail: "Fly high to gather all that falls", Color: 0xffd98a}), Wait(3*sec),
	flock(swoop), Wait(sec), flock(swoop.Mirrored(middle)), Wait(2*sec),
	enter(lamp, 405), Wait(3*sec), both(fall), Wait(2*sec),
	enter(lamp, 200, 610), Wait(4*sec), flock(loop), flock(loop.Mirrored(middle)), Wait(2*sec),
	enter(koi, 405), Wait(4*sec), both(swoop), Wait(3*sec),
	enter(koi, 220, 590), Wait(5*sec), both(loop), Wait(2*sec),
	enter(lamp, 140, 670, 405), Wait(2*sec), both(fall), Wait(2*sec), both(swoop),
	Until(Cleared), Wait(sec),
	Play(looks.MothTheme), Show(&hud.Banner{Name: "luna", Text: "Luna", Detail: "who would have no light but the moon", Color: 0xa8ffd8}), Wait(2*sec),
	Spawn(luna, At(xy(405, -120))), Until(Cleared), Wait(3*sec),
	Show(&hud.Banner{Name: "dawn", Text: "The lanterns burn on", Color: 0xffd98a}), Wait(3*sec),
)}}
