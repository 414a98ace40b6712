package systems

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// maxCarriers is the longest chain of attachments, such as a serpent's tail.
const maxCarriers = 64

// attachments keeps attached entities on their carriers.
type attachments struct {
	game     *Game
	attached *ecs.Query
	lost     []ecs.Entity
}

// Attach fixes e to a carrier, and puts it there at once. Calling it again
// changes how e is fixed, and Attachment.Remove lets it go.
func (g *Game) Attach(e ecs.Entity, a components.Attachment) {
	body, carrier := g.Body.Get(e), g.Body.Get(a.Carrier)
	if body != nil && carrier != nil {
		body.Pos, body.Step = carrier.Center().Add(offset(&a)).Sub(body.Size.Half()), fixed.Vec{}
	}
	if has := g.Attachment.Get(e); has != nil {
		*has = a
	} else {
		g.Attachment.Add(e, a)
	}
}

// offset returns how far an attached entity's centre is from its carrier's.
func offset(a *components.Attachment) fixed.Vec { return a.Offset.Add(a.Angle.Vec(a.Radius)) }

// orbit runs once ships have moved, so that their gear finds its pods in place.
func (m *attachments) orbit() {
	g := m.game
	for _, t := range m.attached.Tables() {
		all := g.Attachment.Column(t)
		for i := range all {
			a := &all[i]
			a.Angle = (a.Angle + a.Turn.Over(g.world.Delta())).Normal()
		}
	}
	m.follow()
}

// follow puts everything where its carrier is now, and removes what has none.
// It may run any number of times in a tick.
func (m *attachments) follow() {
	g := m.game
	for _, t := range m.attached.Tables() {
		bodies, all := g.Body.Column(t), g.Attachment.Column(t)
		for i, e := range t.Entities() {
			if center, step, ok := m.locate(&all[i]); ok {
				bodies[i].Pos, bodies[i].Step = center.Sub(bodies[i].Size.Half()), step
			} else {
				m.lost = append(m.lost, e)
			}
		}
	}
	for _, e := range m.lost {
		g.world.Remove(e)
	}
	m.lost = m.lost[:0]
}

// locate walks up to the carrier that moves by itself, so that the order of
// storage decides nothing. It reports false if there is none.
func (m *attachments) locate(a *components.Attachment) (center, step fixed.Vec, ok bool) {
	g := m.game
	for range maxCarriers {
		place, before := offset(a), *a
		before.Angle -= a.Turn.Over(g.world.Delta())
		center, step = center.Add(place), step.Add(place.Sub(offset(&before)))

		carrier := a.Carrier
		body, hull := g.Body.Get(carrier), g.Hull.Get(carrier)
		if body == nil || hull != nil && hull.Health <= 0 {
			break
		}
		a = g.Attachment.Get(carrier)
		if a == nil {
			return center.Add(body.Center()), step.Add(body.Step), true
		}
	}
	return center, step, false
}
