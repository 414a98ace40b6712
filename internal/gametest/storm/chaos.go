package storm

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
)

var (
	dart  = &bullet.Kind{Name: "dart", Friendly: true, Pierce: 2, Lifetime: 4 * fixed.Second, Margin: 900 * fixed.Pixel}
	mine  = &bullet.Kind{Name: "mine", Health: 50, Lifetime: 4 * fixed.Second, Radius: 3 * fixed.Pixel}
	lance = &bullet.Beam{Name: "lance", Warning: fixed.Second / 4}
)

// Chaos fires volleys of every sort, and does to them in flight all that a
// plugin can, before they move in a tick and after. It makes about perSecond of them.
func Chaos(perSecond int) ecs.Plugin {
	volleys := every("volleys", perSecond, volley, Spark, dart, mine, lance)
	return ecs.NewPlugin("chaos", 1, func(w *ecs.World) {
		g := systems.Of(w)
		missiles := w.NewQuery(g.Body, g.Missile)
		run := func(rng *ecs.Rand) {
			for _, t := range missiles.Tables() {
				for _, e := range t.Entities() {
					meddle(w, g, e, rng)
				}
			}
		}
		w.AddSystem(ecs.System{Name: "meddle-early", Stage: ecs.Players, Run: run})
		w.AddSystem(ecs.System{Name: "meddle-late", Stage: ecs.Waves, Run: run})
	}, volleys)
}

func randomCourse(rng *ecs.Rand) wire.Course {
	speed := func() fixed.Speed { return ecs.Between(rng, -200*pps, 300*pps) }
	sometimes := func() bool { return rng.Chance(40 * fixed.Percent) }
	c := wire.Course{Heading: rng.Angle()*3 - fixed.Turn, Speed: speed()}
	if sometimes() {
		c.Turn = rng.Angle() - fixed.Left
	}
	if sometimes() {
		c.TurnFor = ecs.Between(rng, 0, fixed.Second)
	}
	if sometimes() {
		c.Accel, c.Limit = ecs.Between(rng, 0, 500*pps), speed()
	}
	if sometimes() {
		c.Drift, c.Pull = fixed.Velocity{X: speed(), Y: speed()}, fixed.Velocity{X: speed() / 2, Y: speed() / 2}
	}
	if rng.Chance(5 * fixed.Percent) { // the largest numbers that are published, and some beyond
		c.Turn, c.Pull = ecs.Between[fixed.Angle](rng, -3<<33, 3<<33), fixed.Velocity{}
		c.Age = ecs.Between[fixed.Duration](rng, 0, 1<<28)
	}
	return c
}

func volley(w *ecs.World, n int, rng *ecs.Rand) {
	from := fixed.Vec{X: ecs.Between(rng, 0, 1920*fixed.Pixel), Y: ecs.Between(rng, 0, 1080*fixed.Pixel)}
	course, count := randomCourse(rng), ecs.Between(rng, 1, 23)
	for range count {
		course.Heading += fixed.Turn / fixed.Angle(count)
		if n%4 == 3 {
			systems.Of(w).FireEnemyMissile(nil, from, course.Heading.Velocity(4*course.Speed))
		} else {
			[...]*bullet.Kind{Spark, dart, mine}[n%4].Fire(w, ecs.Entity{}, from, course)
		}
	}
	if n%10 == 0 {
		lance.Fire(w, ecs.Entity{}, from, wire.Course{Heading: rng.Angle(), Turn: 20 * fixed.Degree})
	}
}

func meddle(w *ecs.World, g *systems.Game, e ecs.Entity, rng *ecs.Rand) {
	body, display, course := g.Body.Get(e), g.Display.Get(e), g.Course.Get(e)
	if body == nil {
		return
	}
	choice := ecs.Between(rng, 0, 1000)
	if e.ID()%29 == 0 && w.Tick()%120 < 40 { // restless for a while
		choice = int(e.ID() % 2 * 7)
	}
	switch choice {
	case 0:
		body.Pos.X += ecs.Between(rng, -fixed.Pixel, fixed.Pixel)
	case 1:
		body.Size.X += fixed.Pixel
	case 2:
		display.Look++
	case 3:
		display.Angle = rng.Angle()
	case 4:
		display.Values[e.ID()%4] = int32(rng.Uint64())
	case 5:
		w.Remove(e)
	case 6:
		if motion := g.Motion.Get(e); motion != nil {
			motion.Velocity.Y += 30 * pps
		} else if hull := g.Hull.Get(e); hull != nil {
			hull.Health--
		} else {
			g.Hitbox.Get(e).Size.X += fixed.Pixel
		}
	}
	switch {
	case course == nil:
	case choice == 7, choice >= 990:
		*course = course.Now()
		course.Turn = rng.Angle() / 4
	case choice == 8:
		course.Speed += 20 * pps
	case choice == 9:
		*course = randomCourse(rng)
	}
}
