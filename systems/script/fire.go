package script

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/internal/kit"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// Fire fires one bullet from the actor's centre. Like the other steps that
// fire, but for Spiral, it takes no time.
func Fire(kind *bullet.Kind, options ...Option) Step {
	return picking(func(p *picks) Step {
		return volley(p, "Fire", kind, 1, options, func(*flow.Run, int) fixed.Angle { return 0 })
	})
}

// Ring fires n bullets evenly all round.
func Ring[N aCount](kind *bullet.Kind, n N, options ...Option) Step {
	return picking(func(p *picks) Step {
		n := value[int](p, n)
		return volley(p, "Ring", kind, n, options, func(_ *flow.Run, i int) fixed.Angle { return kit.Ring(i, n) })
	})
}

// Fan fires n bullets evenly, with arc between the outermost two.
func Fan[N aCount, A anAngle](kind *bullet.Kind, n N, arc A, options ...Option) Step {
	return picking(func(p *picks) Step {
		n, arc := value[int](p, n), value[fixed.Angle](p, arc)
		if err := angles.check("Fan", arc); err != nil {
			return Step{flow.Mistake(err)}
		}
		return volley(p, "Fan", kind, n, options, func(_ *flow.Run, i int) fixed.Angle { return kit.Fan(i, n, arc) })
	})
}

// Spiral fires a ring of arms bullets at every interval, each turned by an angle
// from the last. It never ends, so put it in Until or During.
func Spiral[N aCount, A anAngle, T aTime](kind *bullet.Kind, arms N, turn A, every T, options ...Option) Step {
	return picking(func(p *picks) Step {
		arms, turn, every := value[int](p, arms), value[fixed.Angle](p, turn), value[fixed.Duration](p, every)
		if err := cmp.Or(angles.check("Spiral", turn), checkTime("Spiral", every)); err != nil {
			return Step{flow.Mistake(err)}
		}
		if every == 0 {
			return mistake("Spiral is given no time between its rings")
		}
		return Loop(volley(p, "Spiral", kind, arms, options, func(r *flow.Run, i int) fixed.Angle {
			return turn*fixed.Angle(r.Round) + kit.Ring(i, arms)
		}), wait(every))
	})
}

// volley fires n bullets, the ith at an angle to the heading.
func volley(p *picks, step string, kind *bullet.Kind, n int, options []Option, angle func(r *flow.Run, i int) fixed.Angle) Step {
	s, err := gather(p, step, firing, options)
	if err := cmp.Or(err, checkCount(step, n)); err != nil {
		return Step{flow.Mistake(err)}
	}
	if kind == nil {
		return mistake("%s is given no kind of bullet", step)
	}
	node := flow.Node{Name: step + " " + kind.Name, Numbers: flow.Digest(flow.Digest(s.digest(), n), angle(&flow.Run{Round: 1}, 0)), Needs: []ecs.Plugin{kind}}
	then := s.give(&node, kind.Name, true)
	return Step{flow.Instant(node, func(r *flow.Run) {
		bullets, origin, course := r.Bullets(kind), s.origin(r), s.course
		heading := s.heading(r, origin)
		if !s.has.speed {
			course.Speed = bullets.Speed
		}
		for i := range n {
			course.Heading = (heading + angle(r, i) + s.scatter(r)).Normal()
			e, ok := r.Fire(bullets, origin, course, then, nil)
			if !ok {
				return
			}
			s.prepare(r, e, i)
		}
	})}
}

// Beam starts a beam, which moves with the actor and ends with it. It takes no time.
func Beam(kind *bullet.Beam, options ...Option) Step {
	return configured("Beam", beaming, options, func(s *settings) Step { return s.beam(kind) })
}

func (s *settings) beam(kind *bullet.Beam) Step {
	if kind == nil {
		return mistake("Beam is given no kind of beam")
	}
	return Step{flow.Instant(flow.Node{Name: "Beam " + kind.Name, Numbers: s.digest(), Needs: []ecs.Plugin{kind}}, func(r *flow.Run) {
		origin, course, from := s.origin(r), s.course, r.Entity
		course.Heading = s.heading(r, origin) + s.scatter(r)
		if s.placed {
			from = ecs.Entity{}
		}
		kind.Fire(r.World, from, origin, course)
	})}
}

// Steer changes what its options name in the actor's course, and takes no time.
// An actor that is no bullet starts with a course backwards, at no speed.
func Steer(options ...Option) Step {
	return configured("Steer", steering, options, (*settings).steer)
}

func (s *settings) steer() Step {
	return Step{flow.Instant(flow.Node{Name: "steer", Numbers: s.digest(), Steers: true}, func(r *flow.Run) {
		c := r.Course.Now()
		c.Heading = (s.heading(r, r.Body.Center()) + s.scatter(r)).Normal()
		s.change(&c)
		*r.Course = c
	})}
}

func (s *settings) change(c *wire.Course) {
	if s.has.speed || s.has.accel {
		c.Accel, c.Limit = s.course.Accel, s.course.Limit
	}
	if s.has.speed {
		c.Speed = s.course.Speed
	}
	if s.has.turn {
		c.Turn, c.TurnFor = s.course.Turn, s.course.TurnFor
	}
	if s.has.pull {
		c.Pull = s.course.Pull
	}
}
