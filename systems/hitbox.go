package systems

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/systems/internal/sweep"
)

// Touching reports whether the hitboxes of two entities have overlapped at any
// moment of their last steps. It is false if either is gone or has no Body.
func (g *Game) Touching(a, b ecs.Entity) bool {
	first, second := g.solid(a), g.solid(b)
	if first.Body == nil || second.Body == nil || bool(*g.collisions.intangible) {
		return false
	}
	f, o := first.Figure(), second.Figure()
	return f.Touches(&o)
}

func (g *Game) solid(e ecs.Entity) sweep.Solid {
	s := sweep.Solid{Body: g.Body.Get(e), Hitbox: g.Hitbox.Get(e)}
	if s.Hitbox != nil {
		s.Display = g.Display.Get(e)
	}
	return s
}

func (g *Game) shipSolid(s *Ship) sweep.Solid {
	solid := sweep.Solid{Body: s.Body, Display: s.Display}
	for _, t := range g.ship.Tables() {
		if g.Hitbox.Column(t) != nil { // spares most games the look-up
			solid.Hitbox = g.Hitbox.Get(s.Entity)
		}
	}
	return solid
}

// touchesShip reports whether b has overlapped a ship's hitbox.
func (g *Game) touchesShip(s *Ship, b *components.Body) bool {
	f := g.shipSolid(s).Figure()
	return !bool(*g.collisions.intangible) && f.Touches(&sweep.Figure{Body: *b})
}

// column returns the solids of a table.
func (g *Game) column(t *ecs.Table) sweep.Column {
	return sweep.Column{Entities: t.Entities(), Bodies: g.Body.Column(t), Hitboxes: g.Hitbox.Column(t), Displays: g.Display.Column(t)}
}
