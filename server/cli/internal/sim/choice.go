package sim

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// thinkingTime is the ticks from one look at the offers to the next.
const thinkingTime = 30

// answer has each pilot pick a card of each offer.
func (m *Match) answer() {
	readings := m.World.Readings()
	for _, p := range m.pilots {
		for _, q := range readings.Offers(p.id) {
			_ = m.World.Choose(p.id, q.Name, Pick(q, p.rng).Title) // it is on offer
		}
	}
}

// Pick returns one of the cards at random, but never a refusal.
func Pick(q wire.Question, rng *ecs.Rand) wire.Card {
	last := len(q.Cards) - 1
	if q.Declined {
		last--
	}
	return q.Cards[ecs.Between(rng, 0, max(last, 0))]
}
