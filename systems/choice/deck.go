package choice

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/ship"
)

// A hand is on the readout of a player who is being asked.
type hand struct {
	// Ship ties it to its holder, so that the seat's next inherits nothing.
	Ship  ecs.Entity
	Slots [limit.Hand]slot
	// Picked is 1 + the slot of the answer, or 0 before it.
	Picked uint8
	Left   fixed.Duration
	// Owed is how many more hands follow this one.
	Owed int
}

// A slot holds a card by its name, so that a save outlives a change to the deck.
type slot struct {
	Card uint16 `names:"cards,from1"`
}

// A dealer runs the offers of one world.
type dealer struct {
	world *ecs.World
	hands ecs.Component[hand]
	decks []*deck
	names []string // of every deck's cards
}

var dealerPlugin = ecs.NewPlugin("offers", 1, func(w *ecs.World) {
	d := ecs.Resource[dealer](w)
	d.world, d.hands = w, ecs.Register[hand](w)
	w.AddNames("cards", func() []string { return d.names })
	w.AddSystem(ecs.System{Name: "offers", Stage: ecs.Input, Run: func(*ecs.Rand) {
		for _, deck := range d.decks {
			deck.run()
		}
	}})
})

// A deck is an Offer in one world.
type deck struct {
	*dealer
	offer   *Offer
	rows    *rules.Readout
	first   int   // the number in a slot of its first card
	refusal int   // the index of that card, or -1
	pile    []int // scratch
}

func (d *dealer) add(o *Offer) *deck {
	k := &deck{dealer: d, offer: o, first: len(d.names) + 1, refusal: slices.IndexFunc(o.Cards, func(c Card) bool { return c.Refusal })}
	var titles, texts []string
	for _, c := range o.Cards {
		titles, texts, d.names = append(titles, c.Title), append(texts, c.Text), append(d.names, o.Name+"/"+c.Title)
	}
	k.rows = rules.Of(d.world).Choices.Declare(o, rules.Choice{Name: o.Name, Answers: titles, Check: k.check, Take: k.pick},
		wire.Readout{Form: wire.FormOffer, Text: o.Title, Texts: texts, Refusal: k.refusal + 1}, d.hands)
	d.decks = append(d.decks, k)
	return k
}

// handOf returns a player's hand and its entity, or nil if they are not being asked.
func (k *deck) handOf(player wire.PlayerID) (*hand, ecs.Entity) {
	if e, ok := k.rows.Find(player); ok && k.world.Alive(k.hands.Get(e).Ship) {
		return k.hands.Get(e), e
	}
	return nil, ecs.Entity{}
}

func (k *deck) ask(s ship.Ship) {
	if h, _ := k.handOf(s.Player); h != nil {
		h.Owed++
		return
	}
	e, ok := k.rows.Find(s.Player) // that of the seat's last holder
	if !ok {
		e = k.rows.Add(s.Player)
	}
	k.deal(s, e, 0)
}

// deal gives a readout a new hand, or removes it if there is no card for the ship.
func (k *deck) deal(s ship.Ship, e ecs.Entity, owed int) {
	pile, size := k.pile[:0], cmp.Or(k.offer.Hand, 3)
	for i := range k.offer.Cards {
		if c := &k.offer.Cards[i]; !c.Refusal && (c.If == nil || c.If(s)) {
			pile = append(pile, i)
		}
	}
	if len(pile) == 0 {
		k.world.Remove(e)
		return
	}
	if k.refusal >= 0 {
		size--
	}
	if len(pile) > size {
		for i := range size {
			j := ecs.Between(k.world.Rand("offers"), i, len(pile)-1)
			pile[i], pile[j] = pile[j], pile[i]
		}
		pile = pile[:size]
	}
	if k.refusal >= 0 {
		pile = append(pile, k.refusal)
	}
	h := k.hands.Get(e)
	*h = hand{Ship: s.Entity, Left: cmp.Or(k.offer.Time, 15*fixed.Second), Owed: owed}
	for i, card := range pile {
		h.Slots[i].Card = uint16(k.first + card)
	}
	k.pile = pile
	k.show(h, e)
}

// show tells clients of a hand. One that has been answered has no cards.
func (k *deck) show(h *hand, e ecs.Entity) {
	v := k.rows.Values(e)
	v[seen.ReadoutNumber], v[seen.ReadoutMax] = 0, int32((h.Left+fixed.Second-1)/fixed.Second)
	for i, s := range h.Slots {
		if s.Card != 0 && h.Picked == 0 {
			v[seen.ReadoutNumber] |= int32(int(s.Card)-k.first+1) << (i * wire.CardBits)
		}
	}
}

// slotOf returns where a hand has a card, or -1.
func (k *deck) slotOf(h *hand, card int) int {
	if card < 0 {
		return -1
	}
	return slices.Index(h.Slots[:], slot{uint16(k.first + card)})
}

func (k *deck) check(player wire.PlayerID, card int) error {
	switch h, _ := k.handOf(player); {
	case h == nil || h.Picked != 0:
		return fmt.Errorf("%q is not being asked, or its time is up", k.offer.Title)
	case k.slotOf(h, card) < 0:
		return fmt.Errorf("the card %q is not among those on offer", k.offer.Cards[card].Title)
	}
	return nil
}

func (k *deck) pick(player wire.PlayerID, card int) {
	h, e := k.handOf(player)
	h.Picked = uint8(1 + k.slotOf(h, card))
	k.show(h, e)
}

// run counts each hand's time down, and plays the cards that were picked.
func (k *deck) run() {
	g := rules.Of(k.world)
	for _, t := range k.rows.Tables() {
		for _, e := range t.Entities() {
			h := k.hands.Get(e)
			if h == nil {
				continue
			}
			s, seated := ship.Get(k.world, wire.PlayerID(k.rows.Values(e)[seen.ReadoutPlayer]))
			h.Left -= k.world.Delta()
			switch {
			case !seated || s.Entity != h.Ship || g.Ending.Over():
				k.world.Remove(e)
			case h.Picked != 0:
				k.play(s, h, e, int(h.Picked)-1)
			case h.Left <= 0:
				k.play(s, h, e, max(k.slotOf(h, k.refusal), 0))
			default:
				k.show(h, e)
			}
		}
	}
}

func (k *deck) play(s ship.Ship, h *hand, e ecs.Entity, slot int) {
	if take := k.offer.Cards[int(h.Slots[slot].Card)-k.first].Take; take != nil {
		take(s)
	}
	if h.Owed > 0 {
		k.deal(s, e, h.Owed-1)
	} else {
		k.world.Remove(e)
	}
}
