package rules

import (
	"math/bits"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
)

// Movement flies what has a Motion, and removes what has left the field.
type Movement struct {
	game    *Game
	moving  *ecs.Query
	leaving []ecs.Entity

	entering ecs.Component[entering]
	entrants *ecs.Query
}

func (m *Movement) install(g *Game) {
	m.game, m.moving = g, g.world.NewQuery(g.Body, g.Motion)
	g.world.OnRestore(func() { m.leaving = m.leaving[:0] })
}

// Depart removes e at the end of the tick, as one that has left the field.
func (m *Movement) Depart(e ecs.Entity) { m.leaving = append(m.leaving, e) }

func (m *Movement) run(*ecs.Rand) {
	g := m.game
	m.noteEntries()
	field := g.Field.Size
	for _, t := range m.moving.Tables() {
		bodies, motions := g.Body.Peek(t), g.Motion.Peek(t) // clients foresee this flight, so it makes nothing dirty
		missiles := g.Missile.Peek(t) != nil
		inner := field
		if missiles && g.Field.Forward != fixed.Right {
			inner = field.Sub(fixed.Vec{X: plainMissileWidth, Y: plainMissileWidth}) // its tip may not be its corner
		}
		for first := 0; first < len(bodies); first += kernel.Block {
			end := min(first+kernel.Block, len(bodies))
			for outside := kernel.Move(bodies[first:end], motions[first:], g.world.Delta(), inner); outside != 0; outside &= outside - 1 {
				if i := first + bits.TrailingZeros64(outside); missiles && g.Missiles.Gone(t, i) || !missiles && g.Field.Gone(&bodies[i]) {
					m.Depart(t.Entities()[i])
				}
			}
		}
	}
}

func (m *Movement) depart(*ecs.Rand) {
	g := m.game
	for _, e := range m.leaving {
		switch k := g.Kinds.Of(e); {
		case k != nil && k.enemy != nil:
			g.Events.destroyed.Emit(EnemyDestroyed{Enemy: e, Kind: k, Center: g.Body.Get(e).Center()})
		case k != nil && isMissile(k.info.Role):
			g.Events.spent.Emit(MissileDestroyed{Missile: e, Kind: k})
		}
		g.world.Remove(e)
	}
	m.leaving = m.leaving[:0]
}
