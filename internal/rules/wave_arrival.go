package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// An arrival is an entity that players never see: an enemy yet to be born.
type arrival struct {
	_ struct{} `save:"systems.arrival"`

	In   fixed.Duration
	Pos  fixed.Vec
	Kind int `names:"kinds,from1"` // 1 + the kind's index, or 0 to draw one on arrival
}

// An entrance is on an arrival at a Birthplace, whose Pos.Y is then how far across
// the view. Where that is depends on its kind's size, and on the camera by then.
type entrance struct {
	_ struct{} `save:"rules.entrance"`
}

// arrivals holds the births that have been scheduled.
type arrivals struct {
	game      *Game
	component ecs.Component[arrival]
	archetype *ecs.Archetype
	entrance  ecs.Component[entrance]
	entrances *ecs.Archetype // nil in a plain field, where neither matters
	due       []ecs.Entity
}

func (s *arrivals) install(g *Game) {
	s.game, s.component = g, ecs.Register[arrival](g.world)
	s.archetype = g.world.NewArchetype("(arrival)", s.component)
	if !g.Field.plain {
		s.entrance = ecs.Register[entrance](g.world)
		s.entrances = g.world.NewArchetype("(entrance)", s.component, s.entrance)
	}
	g.world.OnRestore(func() { s.due = s.due[:0] }) // the tables give it again
}

// Schedule spawns a kind at pos after a delay.
func (v *Waves) Schedule(kind *Kind, pos fixed.Vec, delay fixed.Duration) {
	s := &v.arrivals
	archetype, field := s.archetype, &v.game.Field
	if at := field.Locate(field.View(), pos, fixed.Vec{}); s.entrances != nil && pos == field.Birthplace(at.Y, fixed.Vec{}) {
		archetype, pos = s.entrances, at
	}
	e, ok := v.game.Kinds.spawn(archetype)
	if !ok {
		return
	}
	a := s.component.Get(e)
	a.In, a.Pos = delay, pos
	if kind != nil {
		a.Kind = 1 + int(kind.index)
	}
	if delay <= 0 { // not yet in a table, but due in this tick
		s.due = append(s.due, e)
	}
}

func (s *arrivals) countDown() {
	s.countDownIn(s.archetype)
	if s.entrances != nil {
		s.countDownIn(s.entrances)
	}
}

func (s *arrivals) countDownIn(a *ecs.Archetype) {
	delta := s.game.world.Delta()
	for _, t := range a.Tables() {
		waiting := s.component.Column(t)
		for i := range waiting {
			waiting[i].In -= delta
			if waiting[i].In <= 0 {
				s.due = append(s.due, t.Entities()[i])
			}
		}
	}
}

// spawnDue spawns what is due, in the order in which it was scheduled. What a
// Born hook schedules waits for the next tick.
func (s *arrivals) spawnDue(rng *ecs.Rand) {
	if len(s.due) == 0 {
		return
	}
	g := s.game
	slices.SortFunc(s.due, ecs.Entity.Compare)
	for _, e := range s.due {
		a := s.component.Get(e)
		if a == nil { // listed twice
			continue
		}
		enters := s.entrances != nil && s.entrance.Get(e) != nil
		g.world.Remove(e)
		switch k := s.kindOf(a, rng); {
		case k == nil:
		case enters:
			k.Spawn(k.Birthplace(a.Pos.Y))
		default:
			k.Spawn(a.Pos)
		}
	}
	s.due = s.due[:0]
}

func (s *arrivals) kindOf(a *arrival, rng *ecs.Rand) *Kind {
	if a.Kind > 0 {
		return s.game.Kinds.all[a.Kind-1]
	}
	return s.drawKind(rng)
}

// drawKind draws by weight from the kinds that are unlocked and below their cap.
func (s *arrivals) drawKind(rng *ecs.Rand) *Kind {
	g := s.game
	weight := func(k *Kind) int {
		if k.enemy.FromWave > g.Waves.Latest() || k.full() {
			return 0
		}
		return k.enemy.Weight
	}
	total := 0
	for _, k := range g.Kinds.enemies {
		total += weight(k)
	}
	if total == 0 {
		return nil
	}
	n := ecs.Between(rng, 0, total-1)
	for _, k := range g.Kinds.enemies {
		n -= weight(k)
		if n < 0 {
			return k
		}
	}
	return nil
}
