package systems

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/systems/internal/sweep"
)

// calm reports whether a glance shows that nothing can have hit anything in this
// tick. It may say no although nothing has.
func (c *collisions) calm() bool {
	g, ours, theirs := c.game, &c.glances[0], &c.glances[1]
	if count(c.friendly)+count(c.hostile)+count(g.enemies) > sweep.GlanceLimit {
		return false
	}
	c.glance(ours, c.friendly)
	c.glance(theirs, c.hostile)
	for _, k := range c.fragile {
		if c.sees(ours, k.Tables()) {
			return false
		}
	}
	if barriers := c.withBarrier.Tables(); len(barriers) > 0 && (c.sees(ours, barriers) || c.sees(theirs, barriers)) {
		return false
	}
	for _, k := range g.enemies {
		if k.Count() == 0 {
			continue
		}
		for _, t := range k.Tables() {
			bodies, hitboxes := g.Body.Column(t), g.Hitbox.Column(t)
			if ours.Sees(bodies, hitboxes) {
				return false
			}
			theirs.Add(bodies, hitboxes) // ships are hurt by enemies as by their missiles
		}
	}
	return !c.sees(theirs, g.ship.Tables())
}

func (c *collisions) glance(at *sweep.Glance, kinds []*Kind) {
	at.Reset()
	for _, k := range kinds {
		if k.Count() == 0 {
			continue
		}
		for _, t := range k.Tables() {
			at.Add(c.game.Body.Column(t), c.game.Hitbox.Column(t))
		}
	}
}

func (c *collisions) sees(at *sweep.Glance, tables []*ecs.Table) bool {
	for _, t := range tables {
		if at.Sees(c.game.Body.Column(t), c.game.Hitbox.Column(t)) {
			return true
		}
	}
	return false
}
