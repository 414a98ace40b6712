package starfall

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
)

// The paths all begin off the field, in its upper half or at the middle.
var (
	dive   = Through(420*pps, xy(1960, 140), xy(1300, 220), xy(800, 480), xy(400, 760), xy(-60, 860)).Facing()
	hook   = Through(430*pps, xy(1960, 200), xy(1100, 180), xy(700, 400), xy(1100, 560), xy(1980, 480)).Facing()
	ripple = Through(380*pps, xy(1960, 400), xy(1550, 220), xy(1150, 480), xy(750, 220), xy(350, 480), xy(-60, 300)).Facing()
	curl   = Through(440*pps, xy(1960, 540), xy(1300, 560), xy(950, 380), xy(1200, 180), xy(1400, 420), xy(900, 720), xy(-60, 760)).Facing()
	ambush = Through(380*pps, xy(500, -50), xy(900, 260), xy(1400, 420), xy(1980, 380)).Facing()
	tunnel = Through(380*pps, xy(1960, 540), xy(1500, 440), xy(1000, 640), xy(500, 440), xy(-60, 540)).Facing()
)

// file sends darts along a path, and pair along the path and its mirror image.
func file(p Path) Step { return Formation(dart, 7, 240*ms, p) }
func pair(p Path) Step { return Together(file(p), file(p.Flipped(middle))) }

// enter brings a kind in from the right at each height, with a gap after each.
func enter(kind ecs.Plugin, gap fixed.Duration, heights ...int) Step {
	var steps []Step
	for _, y := range heights {
		steps = append(steps, Spawn(kind, At(xy(1990, y))), Wait(gap))
	}
	return Seq(steps...)
}

// supply sends a courier with each gift, one above the other. A larger team gets each twice.
func supply(carried ...int) Step {
	var steps []Step
	for i, gift := range carried {
		y := 540 + (2*i-len(carried)+1)*90
		load := enemy.Each(func(_ enemy.Enemy, c *cargo, _ int) { c.gift = gift })
		steps = append(steps, Spawn(courier, At(xy(1980, y)), load), If(largeTeam, Spawn(courier, At(xy(2180, y)), load)))
	}
	return Seq(steps...)
}

var largeTeam = When(func(a Actor) bool { return len(a.Game().Ships()) > 2 })
