package festival

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/lantern/looks"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
)

var luna = &enemy.Kind[none]{
	Name: "luna", Boss: "Luna", HealthPerPlayer: 1900, Score: 100_000, MaxAlive: 1, Size: xy(130, 110), Looks: looks.Luna,
	Needs: prizes, Died: drop(0, 20),
	Phases: []enemy.Phase{
		{Title: "Stolen Lanterns", Health: 1000, Limit: 35 * sec, Bonus: 200_000, Intro: perch(0), Script: stolenLanterns},
		{Title: "Curving Stars", Health: 1300, Limit: 40 * sec, Bonus: 300_000, Intro: Seq(spill, perch(1)), Script: curvingStars},
		{Title: "No Light but the Moon", Health: 1800, Limit: 50 * sec, Bonus: 500_000, Intro: Seq(spill, perch(2)), Script: onlyTheMoon},
	},
}

// stolenLanterns throws globes that slow to a stop, and burst.
var stolenLanterns = Together(
	Loop(Follow(Through(70*pps, xy(0, 0), xy(130, 30), xy(0, 50), xy(-130, 30), xy(0, 0)))),
	Loop(toss(-25*deg, amber), Wait(pace(1700, 1300, 1000)), toss(25*deg, rose), Wait(pace(1700, 1300, 1000))),
	Loop(Wait(2*sec), Repeat(rank.Pick(2, 4, 6), Fan(petal, 3, 24*deg, Aimed, Speed(swift(240, 300, 360)), jade), Wait(110*ms))),
)

func toss(veer fixed.Angle, colour Option) Step {
	burst := Ring(bead, rank.Pick(9, 18, 26), Speed(40*pps), Accel(110*pps, swift(150, 180, 220)), colour)
	return Ring(globe, rank.Pick(4, 5, 6), Veer(veer), Speed(330*pps), Accel(210*pps, 0), colour, Then(Wait(1500*ms), burst, Vanish))
}

// curvingStars is ribbons that wheel one way and then the other, through a slow spiral.
var curvingStars = Together(
	Loop(wheel(1, azure), Wait(pace(1700, 1300, 1000)), wheel(-1, violet), Wait(pace(1700, 1300, 1000))),
	Spiral(star, rank.Pick(3, 5, 7), 17*deg, pace(380, 240, 180), amber),
)

func wheel(way fixed.Angle, colour Option) Step {
	return Ring(silk, rank.Pick(6, 12, 16), Scatter(10*deg), Turn(way*55*deg, 2*sec), colour)
}

// onlyTheMoon weaves two spirals. From half its health on, ribbons snake through them.
var onlyTheMoon = Together(
	Spiral(petal, rank.Pick(4, 7, 9), 11*deg, pace(260, 170, 130), Turn(22*deg, 3*sec), Speed(170*pps), jade),
	Spiral(petal, rank.Pick(4, 7, 9), -11*deg, pace(260, 170, 130), Turn(-22*deg, 3*sec), Speed(170*pps), violet),
	Loop(Wait(2500*ms), Ring(globe, rank.Pick(6, 10, 14), Aimed, Speed(190*pps), azure)),
	Seq(Until(HealthBelow(50*pct)), Loop(Fan(silk, rank.Pick(2, 3, 5), 64*deg, Aimed, Veer(-27*deg), rose, Then(snake)), Wait(2200*ms))),
)

var snake = Loop(Steer(Turn(110*deg, 0)), Wait(500*ms), Steer(Turn(-110*deg, 0)), Wait(500*ms))

// perch brings her to her place for a card, in that card's colours.
func perch(look uint8) Step { return Seq(SetLook(look), MoveTo(xy(405, 270), 2500*ms)) }

var spill = enemy.Call(drop(6, 12))
