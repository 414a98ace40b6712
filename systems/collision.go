package systems

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/sweep"
	"github.com/sortie-engine/sortie/systems/internal/units"
)

// collisions judges hits. Its buffers are kept so that a tick allocates nothing.
type collisions struct {
	game *Game
	// The kinds of missile. fragile are those of the enemies that have a Hull.
	friendly, hostile, fragile []*Kind
	watch                      *units.Watch
	intangible                 *host.Intangible
	withBarrier                *ecs.Query

	enemies, ships, shootable, barriers sweep.Index
	hits                                []ecs.Entity
	piercings                           piercings
}

func (c *collisions) install(g *Game) {
	c.game, c.withBarrier = g, g.world.NewQuery(g.Body, g.Barrier)
	c.watch, c.intangible = ecs.Resource[units.Watch](g.world), ecs.Resource[host.Intangible](g.world)
	c.piercings.install(g)
}

// admit is told of each new kind.
func (c *collisions) admit(k *Kind, hasHull bool) {
	switch k.info.Role {
	case wire.RolePlayerMissile:
		c.friendly = append(c.friendly, k)
	case wire.RoleEnemyMissile:
		c.hostile = append(c.hostile, k)
		if hasHull {
			c.fragile = append(c.fragile, k)
		}
	}
}

// run judges players' missiles, then enemies' missiles, then ships touching enemies.
func (c *collisions) run(*ecs.Rand) {
	g := c.game
	if *c.intangible {
		return
	}
	c.piercings.recall()
	c.indexEnemies()
	if slices.ContainsFunc(c.friendly, (*Kind).any) {
		c.indexShootable()
		c.indexBarriers(true)
		c.strike(c.friendly, &c.enemies, &c.shootable)
	}
	if slices.ContainsFunc(c.hostile, (*Kind).any) {
		c.indexShips()
		c.indexBarriers(false)
		c.strike(c.hostile, &c.ships)
	}
	c.touchShips(g.Ships())
}

func (k *Kind) any() bool { return k.Count() > 0 }

func (c *collisions) touchShips(ships []Ship) {
	g, t := c.game, &c.game.tuning.ship
	for i := range ships {
		s := &ships[i]
		if s.Health <= 0 {
			continue
		}
		f := g.shipSolid(s).Figure()
		enemy := c.enemies.First(&f)
		for range g.repeats(&s.Grace, t.TouchInterval, enemy.Found()) {
			g.DamageShip(*s, t.TouchDamage, g.KindOf(enemy.Entity))
		}
	}
}

func (c *collisions) indexEnemies() {
	g, x := c.game, &c.enemies
	x.Reset(g.world)
	for _, k := range g.enemies {
		if !k.any() {
			continue
		}
		for _, t := range k.Tables() {
			column := g.column(t)
			x.AddColumn(&column)
		}
	}
	x.Build()
}

func (c *collisions) indexShips() {
	c.ships.Reset(c.game.world)
	c.addLiving(&c.ships, c.game.ship)
	c.ships.Build()
}

func (c *collisions) indexShootable() {
	c.shootable.Reset(c.game.world)
	if !c.game.playsRules1() {
		for _, k := range c.fragile {
			c.addLiving(&c.shootable, k)
		}
	}
	c.shootable.Build()
}

// addLiving adds those of a kind with a Hull that have health.
func (c *collisions) addLiving(x *sweep.Index, k *Kind) {
	for _, t := range k.Tables() {
		column := c.game.column(t)
		for i, hull := range c.game.Hull.Column(t) {
			if hull.Health > 0 {
				x.Add(column.Entities[i], column.At(i))
			}
		}
	}
}

// indexBarriers finds those that stop the players' missiles, or else the enemies'.
func (c *collisions) indexBarriers(friendly bool) {
	g, x := c.game, &c.barriers
	x.Reset(g.world)
	for _, t := range c.withBarrier.Tables() {
		column, ships := g.column(t), g.Pilot.Column(t) != nil
		for i, b := range g.Barrier.Column(t) {
			if (friendly && b.Friendly || !friendly && b.Hostile) && (!ships || g.Hull.Column(t)[i].Health > 0) {
				x.Add(column.Entities[i], column.At(i))
			}
		}
	}
	x.Build()
}
