package rules

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
)

// maxCarriers is the longest chain of attachments, such as a serpent's tail.
const maxCarriers = 64

// Attachments keeps attached entities on their carriers.
type Attachments struct {
	game     *Game
	attached *ecs.Query
	lost     []ecs.Entity
}

func (m *Attachments) install(g *Game) {
	m.game, m.attached = g, g.world.NewQuery(g.Body, g.Attachment)
	AddExtras(g, g.Attachment, m.describe)
}

// Attach fixes e to a carrier, and puts it there at once.
func (m *Attachments) Attach(e ecs.Entity, a components.Attachment) {
	g := m.game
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
func (m *Attachments) orbit() {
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
func (m *Attachments) follow() {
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
func (m *Attachments) locate(a *components.Attachment) (center, step fixed.Vec, ok bool) {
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

// describe gives an orbit's angle as it would have been at tick 0, which stays
// the same from tick to tick and so costs nothing to keep up.
func (m *Attachments) describe(a *components.Attachment, x *seen.Extras) {
	x[seen.ExtraCarrier] = int64(a.Carrier.ID())
	offset := bounded(a.Offset)
	x[seen.ExtraOffsetX], x[seen.ExtraOffsetY] = int64(offset.X), int64(offset.Y)
	if a.Radius != 0 {
		w := m.game.world
		turn := a.Turn.Over(w.Delta()).Normal()
		x[seen.ExtraRadius], x[seen.ExtraTurn] = int64(min(max(a.Radius, -far), far)), int64(turn)
		x[seen.ExtraPhase] = int64((a.Angle - turn*fixed.Angle(m.game.Scene.Tick())).Normal())
	}
}
