package rules

import "github.com/sortie-engine/sortie/ecs"

// The broad phase pays in a scene of up to so many enemies, and so many missiles.
const broadEnemies, broadMissiles = 48, 400

// mayHit is the broad phase of a small scene. If it reports false, nothing can
// have hit anything in this tick.
func (c *Collisions) mayHit() bool {
	g, hostile := c.game, count(c.hostile)
	if len(g.Terrain.Maps.Placed()) > 0 || count(g.Kinds.enemies)+count(c.fragile) > broadEnemies || count(c.friendly)+hostile > broadMissiles {
		return true
	}
	c.broad.Reset()
	c.addKinds(g.Kinds.enemies)
	if c.nearTables(g.Ships.kind.Tables()) {
		return true
	}
	c.addKinds(c.fragile)
	c.addTables(c.withBarrier.Tables())
	if c.nearKinds(c.friendly) {
		return true
	}
	if hostile == 0 {
		return false
	}
	c.broad.Reset()
	c.addTables(g.Ships.kind.Tables())
	c.addTables(c.withBarrier.Tables())
	return c.nearKinds(c.hostile)
}

func (c *Collisions) addKinds(kinds []*Kind) {
	for _, k := range kinds {
		if k.Count() > 0 {
			c.addTables(k.Tables())
		}
	}
}

func (c *Collisions) addTables(tables []*ecs.Table) {
	for _, t := range tables {
		c.broad.Add(c.game.Body.Peek(t), c.game.Hitbox.Peek(t))
	}
}

func (c *Collisions) nearKinds(kinds []*Kind) bool {
	for _, k := range kinds {
		if k.Count() > 0 && c.nearTables(k.Tables()) {
			return true
		}
	}
	return false
}

func (c *Collisions) nearTables(tables []*ecs.Table) bool {
	for _, t := range tables {
		if c.broad.Near(c.game.Body.Peek(t), c.game.Hitbox.Peek(t)) {
			return true
		}
	}
	return false
}
