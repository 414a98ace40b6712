package systems

import "github.com/sortie-engine/sortie/ecs"

// A glance is worth taking at a scene of up to so many enemies, and so many missiles.
const glanceEnemies, glanceMissiles = 48, 400

// calm reports whether a glance shows that nothing can have hit anything in this
// tick. It may say no although nothing has.
func (c *collisions) calm() bool {
	g, hostile := c.game, count(c.hostile)
	if count(g.enemies)+count(c.fragile) > glanceEnemies || count(c.friendly)+hostile > glanceMissiles {
		return false
	}
	c.glance.Reset()
	c.watchKinds(g.enemies)
	if c.sees(g.ship.Tables()) {
		return false
	}
	c.watchKinds(c.fragile)
	c.watchTables(c.withBarrier.Tables())
	if c.seesKinds(c.friendly) {
		return false
	}
	if hostile == 0 {
		return true
	}
	c.glance.Reset()
	c.watchTables(g.ship.Tables())
	c.watchTables(c.withBarrier.Tables())
	return !c.seesKinds(c.hostile)
}

func (c *collisions) watchKinds(kinds []*Kind) {
	for _, k := range kinds {
		if k.Count() > 0 {
			c.watchTables(k.Tables())
		}
	}
}

func (c *collisions) watchTables(tables []*ecs.Table) {
	for _, t := range tables {
		c.glance.Add(c.game.Body.Column(t), c.game.Hitbox.Column(t))
	}
}

func (c *collisions) seesKinds(kinds []*Kind) bool {
	for _, k := range kinds {
		if k.Count() > 0 && c.sees(k.Tables()) {
			return true
		}
	}
	return false
}

func (c *collisions) sees(tables []*ecs.Table) bool {
	for _, t := range tables {
		if c.glance.Sees(c.game.Body.Column(t), c.game.Hitbox.Column(t)) {
			return true
		}
	}
	return false
}
