package game_test

import (
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
	"github.com/sortie-engine/sortie/net/wire"
)

// BenchmarkPlainTick is the limit that BenchmarkTick is compared with: a plain
// loop over as many of the same components, which only moves each in a straight
// line. Nothing curves, collides, is born, ends or is published.
func BenchmarkPlainTick(b *testing.B) {
	for _, s := range scenes {
		if s.rows > 0 || s.speed == 600*pps { // it has the numbers of swarm-10k
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			e := newEngine(b, s)
			for run := s.start(e); run.ticks < 330; {
				run.tick()
			}
			var p plainScene
			for _, k := range e.world.Game.Kinds() {
				p.add(e, k.Tables())
			}
			for b.Loop() {
				p.move(100)
			}
		})
	}
}

type plainScene struct {
	enemies, missiles, bullets []components.Body
	flights                    []components.Flight
	motions                    []components.Motion
	courses                    []wire.Course
	lives                      []kernel.Life
}

func (p *plainScene) add(e *engine, tables []*ecs.Table) {
	g := e.host
	for _, t := range tables {
		switch bodies := g.Body.Peek(t); {
		case g.Flight.Peek(t) != nil:
			p.enemies, p.flights = append(p.enemies, bodies...), append(p.flights, g.Flight.Peek(t)...)
		case g.Motion.Peek(t) != nil:
			p.missiles, p.motions = append(p.missiles, bodies...), append(p.motions, g.Motion.Peek(t)...)
		case g.Course.Peek(t) != nil:
			p.bullets, p.courses = append(p.bullets, bodies...), append(p.courses, g.Course.Peek(t)...)
			p.lives = append(p.lives, g.Bullets.Life.Peek(t)...)
		}
	}
}

func (p *plainScene) move(delta fixed.Duration) {
	shift := func(b *components.Body, v fixed.Velocity) {
		b.Step = v.Over(delta)
		b.Pos = b.Pos.Add(b.Step)
	}
	for i, flights := 0, p.flights; i < len(flights); i++ {
		shift(&p.enemies[i], flights[i].Velocity)
		flights[i].Age += delta
	}
	for i, m := range p.motions {
		shift(&p.missiles[i], m.Velocity)
	}
	for i, courses := 0, p.courses; i < len(courses); i++ {
		c := &courses[i]
		shift(&p.bullets[i], fixed.Velocity{X: c.Speed, Y: c.Drift.Y})
		c.Age, p.lives[i].Left = c.Age+delta, p.lives[i].Left-delta
	}
}
