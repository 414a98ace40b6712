package rules

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/legacy"
)

// entering is on an enemy that was born behind the field, until it has come in.
// It may take some ticks to turn round, and has not escaped meanwhile.
type entering struct{}

func (m *Movement) installEntering() {
	m.entering = ecs.Register[entering](m.game.world)
	m.entrants = m.game.world.NewQuery(m.game.Body, m.entering)
}

func (f *Field) behind(body *components.Body) bool {
	if f.Forward == fixed.Right { // spares each birth a copy
		return body.Pos.X+body.Size.X < 0
	}
	b := f.Unturned(body)
	return b.Pos.X+b.Size.X < 0
}

// noteBirth is told of each new enemy.
func (m *Movement) noteBirth(e ecs.Entity, body *components.Body) {
	if g := m.game; g.Field.behind(body) && !g.Legacy.Keeps(legacy.LeftOfFieldIsGone) {
		m.entering.Add(e, entering{})
	}
}

func (m *Movement) noteEntries() {
	for _, t := range m.entrants.Tables() {
		bodies := m.game.Body.Column(t)
		for i, e := range t.Entities() {
			if !m.game.Field.behind(&bodies[i]) {
				m.entering.Remove(e)
			}
		}
	}
}

// Entering reports whether an enemy that Field.Gone takes for gone has yet to
// come in, and is within the margin.
func (m *Movement) Entering(e ecs.Entity, body components.Body) bool {
	body.Step = fixed.Vec{}
	return m.entering.Get(e) != nil && !m.game.Field.Gone(&body)
}
