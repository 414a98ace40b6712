package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
)

// Touching reports whether the hitboxes of two entities have overlapped at any moment
// of their last steps.
func (c *Collisions) Touching(a, b ecs.Entity) bool {
	first, second := c.game.solid(a), c.game.solid(b)
	if first.Body == nil || second.Body == nil || c.off {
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

// column returns the solids of a table.
func (g *Game) column(t *ecs.Table) sweep.Column {
	return sweep.Column{Entities: t.Entities(), Bodies: g.Body.Peek(t), Hitboxes: g.Hitbox.Peek(t), Displays: g.Display.Peek(t)}
}
