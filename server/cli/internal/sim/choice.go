package sim

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// thinkingTime is the ticks from one look at the offers to the next.
const thinkingTime = 30

// answer has each pilot pick a card of each offer at random, but never a refusal.
func (m *Match) answer() {
	readings := m.World.Readings()
	for i := range m.pilots {
		p := &m.pilots[i]
		for _, q := range readings.Offers(p.id) {
			_ = m.World.Choose(p.id, q.Name, p.pick(q).Title) // it is on offer
		}
	}
}

func (p *pilot) pick(q wire.Question) wire.Card {
	last := len(q.Cards) - 1
	if q.Declined {
		last--
	}
	return q.Cards[ecs.Between(p.rng, 0, max(last, 0))]
}
