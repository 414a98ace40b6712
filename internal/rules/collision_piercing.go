package rules

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
)

// A piercing is an entity that players never see: the memory that a missile
// has hit a target. It lasts for as long as both do.
type piercing struct {
	_ struct{} `save:"systems.piercing"`

	Missile, Target ecs.Entity
}

func (p piercing) compare(o piercing) int {
	return cmp.Or(cmp.Compare(p.Missile.ID(), o.Missile.ID()), cmp.Compare(p.Target.ID(), o.Target.ID()))
}

// piercings keeps a missile from hitting one target twice.
type piercings struct {
	game      *Game
	component ecs.Component[piercing]
	archetype *ecs.Archetype
	earlier   []piercing // of the ticks before this one, sorted
	met       []sweep.Find
}

func (s *piercings) install(g *Game) {
	s.game, s.component = g, ecs.Register[piercing](g.world)
	s.archetype = g.world.NewArchetype("(piercing)", s.component)
}

// recall readies a tick, and forgets what no longer matters.
func (s *piercings) recall() {
	s.earlier = s.earlier[:0]
	if s.archetype.Count() == 0 {
		return
	}
	w := s.game.world
	for _, t := range s.archetype.Tables() {
		for i, p := range s.component.Column(t) {
			if w.Alive(p.Missile) && w.Alive(p.Target) {
				s.earlier = append(s.earlier, p)
			} else {
				w.Remove(t.Entities()[i])
			}
		}
	}
	slices.SortFunc(s.earlier, piercing.compare)
}

// ahead returns the targets that a missile meets and has not hit before, in the
// order of meeting. They are valid until the next call.
func (s *piercings) ahead(missile ecs.Entity, f *sweep.Figure, targets []*sweep.Index) []sweep.Find {
	s.met = s.met[:0]
	for _, x := range targets {
		s.met = x.Met(s.met, f)
	}
	s.met = slices.DeleteFunc(s.met, func(target sweep.Find) bool {
		_, hit := slices.BinarySearchFunc(s.earlier, piercing{Missile: missile, Target: target.Entity}, piercing.compare)
		return hit
	})
	slices.SortFunc(s.met, sweep.ByMoment)
	return s.met
}

// note remembers a hit, or reports false if the world has no room to.
func (s *piercings) note(missile, target ecs.Entity) bool {
	e, ok := s.game.Kinds.spawnForPlayers(s.archetype, sharedRoom)
	if ok {
		*s.component.Get(e) = piercing{Missile: missile, Target: target}
	}
	return ok
}
