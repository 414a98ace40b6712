package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
)

// The broad phase pays in a scene of up to so many enemies, and so many missiles.
const broadEnemies, broadMissiles = 32, 200

// A broadPhase is what mayHit keeps, so that it allocates nothing.
type broadPhase struct{ ships, targets, missiles sweep.Boxes }

// mayHit is the broad phase of a small scene. If it reports false, nothing can
// have hit anything in this tick.
func (c *Collisions) mayHit() bool {
	g, b, hostile := c.game, &c.broad, count(c.hostile)
	if len(g.Terrain.Maps.Placed()) > 0 || count(g.Kinds.enemies)+count(c.fragile) > broadEnemies || count(c.friendly)+hostile > broadMissiles {
		return true
	}
	b.ships, b.targets = c.boxTables(b.ships[:0], g.Ships.kind.Tables()), c.boxKinds(b.targets[:0], g.Kinds.enemies)
	b.missiles = c.boxKinds(b.missiles[:0], c.friendly)
	if b.ships.MayMeet(b.targets) {
		return true
	}
	barriers := c.withBarrier.Tables()
	if b.targets = c.boxTables(c.boxKinds(b.targets, c.fragile), barriers); b.missiles.MayMeet(b.targets) {
		return true
	}
	if hostile == 0 {
		return false
	}
	b.missiles, b.ships = c.boxKinds(b.missiles[:0], c.hostile), c.boxTables(b.ships, barriers)
	return b.missiles.MayMeet(b.ships)
}

func (c *Collisions) boxKinds(boxes sweep.Boxes, kinds []*Kind) sweep.Boxes {
	for _, k := range kinds {
		if k.Count() > 0 {
			boxes = c.boxTables(boxes, k.Tables())
		}
	}
	return boxes
}

func (c *Collisions) boxTables(boxes sweep.Boxes, tables []*ecs.Table) sweep.Boxes {
	for _, t := range tables {
		boxes = boxes.Append(c.game.Body.Peek(t), c.game.Hitbox.Peek(t))
	}
	return boxes
}
