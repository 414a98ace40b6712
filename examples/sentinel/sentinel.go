// Package sentinel is a boss of three phases, written as a script: curving
// rings, then minions on a path, then a sweeping beam.
package sentinel

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

const (
	ms  = fixed.Millisecond
	deg = fixed.Degree
	pps = fixed.PixelPerSecond
)

var (
	petal  = &bullet.Kind{Name: "petal", Speed: 220 * pps, Radius: 6 * fixed.Pixel, Size: fixed.Pixels(22, 22), Damage: 10}
	needle = &bullet.Kind{Name: "needle", Speed: 420 * pps, Size: fixed.Pixels(30, 12), Looks: needleLooks}
	lance  = &bullet.Beam{Name: "lance", Lifetime: 1500 * ms}

	mite = &enemy.Kind[struct{}]{
		Name: "mite", Health: 15, Score: 50, Size: fixed.Pixels(36, 30), Looks: miteLooks,
		Script: Loop(Wait(1800*ms), Fire(needle, Aimed)),
	}

	swoop = Through(380*pps,
		fixed.Pixels(1960, 120), fixed.Pixels(1200, 200), fixed.Pixels(700, 540), fixed.Pixels(1100, 900), fixed.Pixels(1980, 960),
	).Facing()
	figureEight = Through(170*pps,
		fixed.Pixels(0, 0), fixed.Pixels(110, -190), fixed.Pixels(0, -320), fixed.Pixels(-110, -190),
		fixed.Pixels(0, 0), fixed.Pixels(110, 190), fixed.Pixels(0, 320), fixed.Pixels(-110, 190), fixed.Pixels(0, 0),
	)

	// Two rings that curve apart, and straighten after two seconds.
	flower = Loop(
		Ring(petal, 24, Turn(35*deg, 2*fixed.Second)), Wait(450*ms),
		Ring(petal, 24, Turn(-35*deg, 2*fixed.Second)), Wait(450*ms),
	)
)

// Kind is the boss alone. Wave brings it.
var Kind = &enemy.Kind[struct{}]{
	Name: "sentinel", Health: 1500, Score: 5000, MaxAlive: 1, Size: fixed.Pixels(180, 180), Looks: looks,
	Script: Seq(
		MoveTo(fixed.Pixels(1500, 540), 2*fixed.Second),
		Until(HealthBelow(65*fixed.Percent), flower),
		SetLook(1),
		Until(HealthBelow(30*fixed.Percent), Together(
			Loop(Formation(mite, 6, 300*ms, swoop), Wait(fixed.Second), Formation(mite, 6, 300*ms, swoop.Flipped(540*fixed.Pixel))),
			Spiral(petal, 3, 17*deg, 150*ms, Accel(120*pps, 340*pps)),
		)),
		SetLook(2),
		Together(
			Loop(Follow(figureEight)),
			Loop(Beam(lance, Aimed, Veer(-8*deg), Turn(12*deg, 0)), Wait(3500*ms)),
			flower,
		),
	),
}

// Wave makes wave 12 the boss, and holds the next one back until it is dead.
var Wave = &stage.Wave{Name: "sentinel-wave", Number: 12, Script: Seq(Spawn(Kind), Until(Cleared), Wait(2*fixed.Second))}
