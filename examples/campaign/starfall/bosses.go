package starfall

import (
	"embed"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
)

//go:embed bloom.xml
var patterns embed.FS

var (
	// warden is a battleship, with turrets.
	warden = boss("warden", "The Warden", xy(260, 220), looks.Warden,
		Together(
			Seq(mount(-30, -128), mount(-30, 128)),
			Loop(Follow(patrol)),
			Loop(Repeat(3, Fan(orb, 7, 80*deg, Aimed, bow), reload(500*ms)), reload(1400*ms)),
		),
		Together(
			Loop(Follow(patrol)),
			Loop(Ring(petal, dense(24), Turn(24*deg, 2*sec)), reload(650*ms), Ring(petal, dense(24), Turn(-24*deg, 2*sec)), reload(650*ms)),
			Loop(reload(4*sec), fireSeeker(70*deg), fireSeeker(-70*deg)),
		),
		Together(
			Loop(Follow(figureEight)),
			Loop(Beam(lance, Aimed, bow), reload(3600*ms)),
			Loop(Fan(needle, 5, 44*deg, Aimed, bow), reload(330*ms), Fan(needle, 6, 55*deg, Aimed, bow), reload(700*ms)),
		),
	)

	// geode is a crystal, whose shots shatter.
	geode = boss("geode", "The Geode", xy(260, 260), looks.Geode,
		Together(
			Spiral(petal, 6, 11*deg, paced(160*ms), Speed(300*pps)),
			Loop(reload(1500*ms), Fire(nova, Aimed, Then(Wait(2200*ms), Ring(orb, dense(16)), Vanish))),
		),
		Together(
			Loop(Pattern(patterns, "bloom.xml", petal, Rank(bloomRank)), reload(300*ms)),
			Loop(reload(3*sec), Formation(dart, 5, 220*ms, dive), Formation(dart, 5, 220*ms, dive.Flipped(middle))),
		),
		Together(
			Loop(Follow(figureEight)),
			Spiral(petal, 4, 9*deg, paced(190*ms), Turn(18*deg, 3*sec)),
			Spiral(orb, 3, -13*deg, paced(230*ms), Speed(320*pps)),
			Loop(reload(1400*ms), Fan(nova, 3, 70*deg, Aimed, Then(Wait(2*sec), Fan(needle, 3, 24*deg, Aimed), Vanish))),
		),
	)

	// heart is the machine at the end.
	heart = boss("heart", "The Heart", xy(300, 300), looks.Heart,
		Together(
			Seq(orbit(0), orbit(120*deg), orbit(240*deg)),
			Loop(Ring(orb, dense(40), Aimed, Speed(520*pps), Accel(260*pps, 220*pps)), reload(560*ms)),
		),
		Together(
			Loop(pincer, reload(3200*ms)),
			Spiral(petal, 6, 7*deg, paced(200*ms), Speed(120*pps), Accel(90*pps, 330*pps)),
			Loop(reload(1500*ms), fireSeeker(60*deg), Fan(needle, 3, 14*deg, Aimed), fireSeeker(-60*deg)),
		),
		Together(
			Loop(Follow(figureEight)),
			Loop(Ring(petal, dense(30), Turn(30*deg, 2*sec)), reload(380*ms), Ring(petal, dense(30), Turn(-30*deg, 2*sec)), reload(380*ms)),
			Loop(reload(2*sec), Ring(needle, dense(12), Speed(360*pps), Accel(400*pps, 0), Then(Wait(sec), Steer(Aimed, Scatter(16*deg), Speed(520*pps))))),
			Loop(reload(2600*ms), Beam(lance, Aimed)),
		),
	)
)

var (
	station = xy(1560, 540)
	bow     = From(xy(-110, 0))

	bloomRank = choice.Pick(difficulty, 20*pct, 60*pct, 90*pct)
	// pincer is two beams that close on a ship, and stop short of it.
	pincer = Seq(Beam(lance, Aimed, Veer(16*deg), Turn(-12*deg, 0)), Beam(lance, Aimed, Veer(-16*deg), Turn(12*deg, 0)))

	patrol      = Through(130*pps, xy(0, 0), xy(30, -260), xy(60, 0), xy(30, 260), xy(0, 0))
	figureEight = Through(170*pps,
		xy(0, 0), xy(110, -170), xy(0, -300), xy(-110, -170), xy(0, 0), xy(110, 170), xy(0, 300), xy(-110, 170), xy(0, 0))
)

func mount(x, y int) Step { return attach(components.Attachment{Offset: xy(x, y)}) }
func orbit(angle fixed.Angle) Step {
	return attach(components.Attachment{Radius: 220 * px, Angle: angle, Turn: 40 * deg})
}

// attach fixes a turret to the boss.
func attach(place components.Attachment) Step {
	return Spawn(turret, enemy.Each(func(e enemy.Enemy, _ *none, _ int) {
		fixing := place
		fixing.Carrier = e.Parent
		e.Game().Attach(e.Entity, fixing)
	}))
}

type armour struct {
	Takes fixed.Ratio `tune:"takes" help:"share of a hit's damage that it takes" min:"0.01" max:"1"`

	shielded bool
	owed     fixed.Ratio // damage that has not yet come to a whole point
}

// boss has three phases, which end at 65%, 30% and none of its health. It cannot
// be hurt while it takes its place for the next.
func boss(name, title string, size fixed.Vec, look []enemy.Look, first, second, third Step) *enemy.Kind[armour] {
	shield := func(on bool) Step { return enemy.Call(func(_ enemy.Enemy, a *armour) { a.shielded = on }) }
	begin := func(phase uint8) Step {
		return Seq(shield(true), Call(clearBullets), SetLook(phase), MoveTo(station, 2*sec), shield(false))
	}
	return &enemy.Kind[armour]{
		Name: name, Boss: title, Health: 1500, HealthPerPlayer: 500, Score: 10_000, MaxAlive: 1, Size: size, Looks: look,
		Needs: []ecs.Plugin{looks.Blast}, State: armour{Takes: 48 * pct},
		Script: Seq(
			begin(0), Until(HealthBelow(65*pct), first),
			begin(1), Until(HealthBelow(30*pct), second),
			begin(2), third,
		),
		Hit: func(_ enemy.Enemy, a *armour, hit enemy.Hit) int {
			if a.shielded {
				return 0
			}
			a.owed += fixed.Ratio(hit.Damage) * a.Takes
			damage := int(a.owed / fixed.One)
			a.owed %= fixed.One
			return damage
		},
		Died: func(e enemy.Enemy, _ *armour) {
			e.Game().ClearBullets(e.Center(), everywhere)
			looks.Blast.Play(e.World())
		},
	}
}

const everywhere = 3000 * px

func clearBullets(a Actor) { a.Game().ClearBullets(a.Center(), everywhere) }
