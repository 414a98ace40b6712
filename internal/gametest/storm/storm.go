// Package storm holds the scenes by which bullets are measured and the wire is
// tested. Each is a plugin.
package storm

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
)

const (
	pps      = fixed.PixelPerSecond
	lifetime = 5 * fixed.Second
	ringSize = 40
)

var (
	// Spark ends after 5 s.
	Spark = &bullet.Kind{Name: "spark", Lifetime: lifetime, Size: fixed.Pixels(20, 12), Looks: []bullet.Look{
		{Shape: "triangle", Color: 0xff4fa3}, {Shape: "diamond", Color: 0xffc34f},
	}}
	// Ember flies until it leaves the field.
	Ember = &bullet.Kind{Name: "ember"}
)

// every returns a plugin that calls fire perSecond times in each second, at normal speed.
func every(name string, perSecond int, fire func(w *ecs.World, n int, rng *ecs.Rand), needs ...ecs.Plugin) ecs.Plugin {
	return ecs.NewPlugin(name, 1, func(w *ecs.World) {
		w.AddSystem(ecs.System{Name: name, Stage: ecs.Enemies, Run: func(rng *ecs.Rand) {
			for n := int(w.Tick()) * perSecond / 60; n < int(w.Tick()+1)*perSecond/60; n++ {
				fire(w, n, rng)
			}
		}})
	}, needs...)
}

// gun returns where a gun is that circles round a point, once in 12 s.
func gun(w *ecs.World, x, y int) fixed.Vec {
	return fixed.Pixels(x, y).Add((fixed.Angle(w.Tick()) * fixed.Degree / 2).Vec(30 * fixed.Pixel))
}

// ring returns the heading of a bullet in the nth ring.
func ring(n, i int) fixed.Angle {
	return fixed.Angle(n)*fixed.Radian + fixed.Turn*fixed.Angle(i)/ringSize
}

// Rings keeps a number of bullets alive, in rings of 40 from a moving gun. Each
// lasts 5 s, and every other ring curves.
func Rings(bullets int) ecs.Plugin {
	return every("storm", bullets/ringSize/5, func(w *ecs.World, n int, _ *ecs.Rand) {
		g, from := systems.Of(w), gun(w, 1380, 540)
		for i := range ringSize {
			course := wire.Course{Heading: ring(n, i), Speed: 100 * pps, Turn: fixed.Angle(n%2) * 4 * fixed.Radian / 10}
			if e, ok := Spark.Fire(w, ecs.Entity{}, from, course); ok {
				g.Display.Get(e).Look = uint8(n % 2)
			}
		}
	}, Spark)
}

// Spirals fires 400 bullets a second from four moving guns by turns, five at a
// time. Half of them curve, and all end at the field's edge, in no order.
var Spirals = every("storm", 80, func(w *ecs.World, n int, _ *ecs.Rand) {
	from := gun(w, 900+n%4*200, 400+n%2*280)
	for i := range fixed.Angle(5) {
		Ember.Fire(w, ecs.Entity{}, from, wire.Course{
			Heading: fixed.Angle(n/4)*7*fixed.Degree + i*fixed.Turn/5, Speed: 150 * pps,
			Turn: fixed.Angle(n%2) * 15 * fixed.Degree, TurnFor: 3 * fixed.Second,
		})
	}
}, Ember)

// Missiles fires 400 plain missiles a second, in rings and with no kind of bullet.
var Missiles = every("storm", 10, func(w *ecs.World, n int, _ *ecs.Rand) {
	for i := range ringSize {
		systems.Of(w).FireEnemyMissile(nil, gun(w, 1380, 540), ring(n, i).Velocity(150*pps))
	}
})

// Spray fires 400 bullets a second, each with a heading and a speed drawn at
// random. Nothing about them can be foretold, so it is the worst case.
var Spray = every("storm", 400, func(w *ecs.World, n int, rng *ecs.Rand) {
	Ember.Fire(w, ecs.Entity{}, fixed.Pixels(1380, 540), wire.Course{
		Heading: rng.Angle(), Speed: ecs.Between(rng, 100*pps, 200*pps), Turn: fixed.Angle(n%2) * 10 * fixed.Degree,
	})
}, Ember)
