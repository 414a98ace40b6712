package script

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// Named stands for a kind that is installed before the script's own plugin,
// such as the built-in "fast", where Spawn and Formation take a kind.
func Named(kind string) ecs.Plugin { return named(kind) }

type named string

func (n named) Info() ecs.PluginInfo { return ecs.PluginInfo{Name: string(n)} }
func (n named) Install(*ecs.World)   {}

// Spawn makes one of a kind at the actor's centre, and takes no time. The kind
// is an *enemy.Kind, or any plugin that declares a kind of its own name. An
// enemy has the actor as its Parent.
func Spawn(kind ecs.Plugin, options ...Option) Step {
	return configured("Spawn", spawning, options, func(s *settings) Step { return spawn("Spawn", kind, s, false) })
}

// Formation sends n of a kind along a path, from its first point, with the time
// gap after each. A member whose path ends outside the field leaves there.
// Then says what the members do after the path, and Each sets their states.
func Formation[N aCount, T aTime](kind ecs.Plugin, n N, gap T, p Path, options ...Option) Step {
	return configured("Formation", forming, options, func(s *settings) Step {
		return s.formation(kind, value[int](s.picks, n), value[fixed.Duration](s.picks, gap), p)
	})
}

func (s *settings) formation(kind ecs.Plugin, n int, gap fixed.Duration, p Path) Step {
	if err := cmp.Or(checkCount("Formation", n), checkTime("Formation", gap), p.check("Formation")); err != nil {
		return Step{flow.Mistake(err)}
	}
	var fly Step
	if p.mark.Map != nil {
		s.on, fly = &marking{mark: p.mark}, p.followMark()
	} else {
		s.at, s.placed = p.points[0], true
		fly = p.follow(func(fixed.Vec) fixed.Vec { return s.from })
	}
	fly.node.With(int64(s.from.X), int64(s.from.Y))
	s.then = slices.Concat([]Step{fly, leaveIfOutside}, s.then)
	return Repeat(n, spawn("Formation", kind, s, true), Wait(gap))
}

var leaveIfOutside = Step{flow.Instant(flow.Node{Name: "leave"}, func(r *flow.Run) {
	center, field := r.Body.Center(), r.Game.Field()
	if center.X < 0 || center.Y < 0 || center.X > field.X || center.Y > field.Y {
		r.Game.Depart(r.Entity)
	}
})}

func spawn(step string, kind ecs.Plugin, s *settings, member bool) Step {
	if kind == nil {
		return mistake("%s is given no kind", step)
	}
	name := kind.Info().Name
	node := flow.Node{Name: step + " " + name, Numbers: s.digest(), Named: []string{name}}
	if _, byName := kind.(named); !byName {
		node.Needs = []ecs.Plugin{kind}
	}
	then := s.give(&node, name, false)
	one := func(r *flow.Run, center fixed.Vec, i int) {
		k := r.Game.Kind(name)
		pos := center.Sub(k.Size().Half())
		if s.ambush {
			pos = r.Crowds().Ambush(k, r.Rand)
		}
		k.SpawnWith(pos, func(e ecs.Entity) {
			if s.ambush {
				r.Crowds().Admit(e)
			}
			if flight := r.Game.Flight.Get(e); flight != nil {
				flight.Parent = r.Entity
				if member { // or one that enters from the left would count as leaving
					flight.Velocity = fixed.Velocity{}
				}
			}
			if then != nil {
				r.Give(e, then)
			}
			s.prepare(r, e, i)
		})
	}
	if s.on != nil {
		return s.on.step(node, s.from, one)
	}
	return Step{flow.Instant(node, func(r *flow.Run) { one(r, s.origin(r), r.Round) })}
}
