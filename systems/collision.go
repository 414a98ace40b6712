package systems

import (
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

	glance                              sweep.Glance
	ours, theirs                        sweep.Volley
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
	if c.calm() {
		c.cool(g.Ships())
		return
	}
	c.gather(&c.ours, c.friendly)
	c.indexEnemies()
	if count(c.friendly) > 0 {
		c.indexShootable()
		c.indexBarriers(true)
		c.strike(&c.ours, &c.enemies, &c.shootable)
	}
	if count(c.hostile) > 0 {
		c.gather(&c.theirs, c.hostile)
		c.indexShips()
		c.indexBarriers(false)
		c.strike(&c.theirs, &c.ships)
	}
	c.touchShips(g.Ships())
}

func count(kinds []*Kind) (n int) {
	for _, k := range kinds {
		n += k.Count()
	}
	return n
}

// gather puts the missiles of some kinds in a volley.
func (c *collisions) gather(v *sweep.Volley, kinds []*Kind) {
	g := c.game
	v.Reset(count(kinds))
	for _, k := range kinds {
		if k.Count() == 0 {
			continue
		}
		for _, t := range k.Tables() {
			if len(g.Missile.Column(t)) > 0 { // a beam has none
				column := g.column(t)
				v.Add(&column)
			}
		}
	}
}

// cool is touchShips for ships that touch nothing.
func (c *collisions) cool(ships []Ship) {
	for i := range ships {
		if s := &ships[i]; s.Grace != 0 && s.Health > 0 {
			c.game.repeats(&s.Grace, c.game.tuning.ship.TouchInterval, false)
		}
	}
}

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
	ships := g.Ships()
	for i := range ships {
		c.ours.Expect(g.shipSolid(&ships[i]))
	}
	x.Reset(g.world)
	for _, k := range g.enemies {
		if k.Count() == 0 {
			continue
		}
		for _, t := range k.Tables() {
			column := g.column(t)
			x.AddNear(&column, &c.ours)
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
