package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Hazards times the damage of what hurts a ship for as long as they touch, such
// as a beam or a wall. Each hazard has a timer for each ship, so that being hurt
// by one neither spares a ship another nor brings it forward.
type Hazards struct {
	game      *Game
	component ecs.Component[contact]
	archetype *ecs.Archetype // nil in a game that has no hazards
}

// A Hazard hurts by Blow, again after each Every.
type Hazard struct {
	// Kind and Entity say which it is. With no Entity, all of the Kind are one.
	Kind   *Kind
	Entity ecs.Entity
	Blow   Blow
	Every  fixed.Duration
}

// A contact is an entity that players never see: the time until a hazard hurts a ship again.
type contact struct {
	Ship, Hazard ecs.Entity
	Kind         uint16 `names:"kinds"`
	Left         fixed.Duration
}

// Use readies the world for hazards. It comes last in the Install of one.
func (h *Hazards) Use() {
	if w := h.game.world; h.archetype == nil {
		h.component = ecs.Register[contact](w)
		h.archetype = w.NewArchetype("(contact)", h.component)
	}
}

// runDown begins the collisions of a tick. A timer that ran out in the last one
// and was not started again belongs to a ship that has got away.
func (h *Hazards) runDown() {
	if h.archetype == nil || h.archetype.Count() == 0 {
		return
	}
	g := h.game
	for _, t := range h.archetype.Tables() {
		contacts := h.component.Column(t)
		for i := range contacts {
			c := &contacts[i]
			if hull := g.Hull.Get(c.Ship); c.Left <= 0 || hull == nil || hull.Health <= 0 {
				g.world.Remove(t.Entities()[i])
			}
			c.Left -= g.world.Delta()
		}
	}
}

// Touch hurts a ship that touches a hazard in this tick, if that is due. Call it
// at most once in a tick for each pair, in a system after "collisions".
func (h *Hazards) Touch(s Ship, by Hazard) {
	g := h.game
	if by.Blow.Damage <= 0 || g.options.Invulnerable || g.Ships.Rig.Get(s.Entity).Protected > 0 {
		return // and starts no timer, so that it hurts as soon as the protection ends
	}
	for c := h.find(contact{Ship: s.Entity, Hazard: by.Entity, Kind: by.Kind.index}); c != nil && c.Left <= 0; c.Left += by.Every {
		g.Damage.Deal(s.Entity, by.Blow)
	}
}

// find returns the contact of a pair, which is new if they have none.
func (h *Hazards) find(pair contact) *contact {
	for _, t := range h.archetype.Tables() {
		contacts := h.component.Column(t)
		for i := range contacts {
			if c := &contacts[i]; c.Ship == pair.Ship && c.Hazard == pair.Hazard && c.Kind == pair.Kind {
				return c
			}
		}
	}
	e, ok := h.game.Kinds.spawnWithin(h.archetype, 2*h.game.world.EntityLimit()+missileRoom*h.game.tuning.game.Seats)
	if !ok {
		return nil
	}
	c := h.component.Get(e)
	*c = pair
	return c
}
