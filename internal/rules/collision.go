package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
	"github.com/sortie-engine/sortie/net/wire"
)

// Collisions judges hits. Its buffers are kept so that a tick allocates nothing.
type Collisions struct {
	game *Game
	// The kinds of missile. fragile are those of the enemies that have a Hull.
	friendly, hostile, fragile []*Kind
	off                        bool
	withBarrier                *ecs.Query

	shortlist                           shortlist
	broad                               broadPhase
	ours, theirs                        sweep.Volley
	enemies, ships, shootable, barriers sweep.Index
	hits                                []ecs.Entity
	piercings                           piercings
}

func (c *Collisions) install(g *Game) {
	c.game, c.withBarrier = g, g.world.NewQuery(g.Body, g.Barrier)
	c.piercings.install(g)
	AddExtras(g, g.Barrier, describeBarrier)
	c.shortlist.install(g)
}

// Disable has nothing touch anything from now on, as a trace needs.
func (c *Collisions) Disable() { c.off = true }

// admit is told of each new kind.
func (c *Collisions) admit(k *Kind, hasHull bool) {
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
func (c *Collisions) run(*ecs.Rand) {
	g := c.game
	if c.off {
		return
	}
	c.piercings.recall()
	if !c.mayHit() {
		c.runDownGrace(g.Ships.All())
		return
	}
	c.gather(&c.ours, c.friendly, nil)
	c.indexEnemies()
	if count(c.friendly) > 0 {
		c.indexShootable()
		c.indexBarriers(true)
		c.strike(&c.ours, &c.enemies, &c.shootable)
	}
	if count(c.hostile) > 0 {
		c.gather(&c.theirs, c.hostile, c.shortlist.settle())
		c.indexShips()
		c.indexBarriers(false)
		c.strike(&c.theirs, &c.ships)
	}
	c.touchShips(g.Ships.All())
}

func count(kinds []*Kind) (n int) {
	for _, k := range kinds {
		n += k.Count()
	}
	return n
}

// gather puts the missiles of some kinds in a volley. Of the tables that are
// listed, it takes only those on the shortlist.
func (c *Collisions) gather(v *sweep.Volley, kinds []*Kind, listed []*ecs.Table) {
	g, n := c.game, count(kinds)
	for _, t := range listed {
		n -= len(t.Entities())
	}
	if len(listed) == 0 {
		v.Reset(n)
	} else {
		v.Reset(max(n, 0) + len(c.shortlist.slots))
		c.shortlist.addTo(v)
	}
	for _, k := range kinds {
		if k.Count() == 0 {
			continue
		}
		for _, t := range k.Tables() {
			if len(g.Missile.Peek(t)) > 0 && !slices.Contains(listed, t) { // a beam has none
				column := g.column(t)
				v.Add(&column)
			}
		}
	}
}

// runDownGrace is touchShips for ships that touch nothing.
func (c *Collisions) runDownGrace(ships []Ship) {
	for i := range ships {
		if s := &ships[i]; s.Grace != 0 && s.Health > 0 {
			c.game.Repeats(&s.Grace, c.game.tuning.ship.TouchInterval, false)
		}
	}
}

func (c *Collisions) touchShips(ships []Ship) {
	g, t := c.game, &c.game.tuning.ship
	for i := range ships {
		s := &ships[i]
		if s.Health <= 0 {
			continue
		}
		f := g.Ships.solid(s).Figure()
		enemy := c.enemies.First(&f)
		for range g.Repeats(&s.Grace, t.TouchInterval, enemy.Found()) {
			g.Damage.Deal(s.Entity, Blow{Damage: t.TouchDamage, Kind: g.Kinds.Of(enemy.Entity)})
		}
	}
}

func (c *Collisions) indexEnemies() {
	g, x := c.game, &c.enemies
	ships := g.Ships.All()
	for i := range ships {
		c.ours.Expect(g.Ships.solid(&ships[i]))
	}
	x.Reset(g.world)
	x.Still = len(g.Gear.hooks) == 0
	for _, k := range g.Kinds.enemies {
		if k.Count() == 0 {
			continue
		}
		x.Still = x.Still && !k.enemy.Reacts
		for _, t := range k.Tables() {
			column := g.column(t)
			x.AddNear(&column, &c.ours)
		}
	}
	x.Build()
}

func (c *Collisions) indexShips() {
	c.ships.Reset(c.game.world)
	c.addLiving(&c.ships, c.game.Ships.kind)
	c.ships.Build()
}

func (c *Collisions) indexShootable() {
	c.shootable.Reset(c.game.world)
	if !c.game.Legacy.Keeps(legacy.HullsUnhit) {
		for _, k := range c.fragile {
			c.addLiving(&c.shootable, k)
		}
	}
	c.shootable.Build()
}

// addLiving adds those of a kind with a Hull that have health.
func (c *Collisions) addLiving(x *sweep.Index, k *Kind) {
	for _, t := range k.Tables() {
		column := c.game.column(t)
		for i, hull := range c.game.Hull.Peek(t) {
			if hull.Health > 0 {
				x.Add(column.Entities[i], column.At(i))
			}
		}
	}
}

// indexBarriers finds those that stop the players' missiles, or else the enemies'.
func (c *Collisions) indexBarriers(friendly bool) {
	g, x := c.game, &c.barriers
	x.Reset(g.world)
	for _, t := range c.withBarrier.Tables() {
		column, ships := g.column(t), g.Pilot.Peek(t) != nil
		for i, b := range g.Barrier.Peek(t) {
			if (friendly && b.Friendly || !friendly && b.Hostile) && (!ships || g.Hull.Peek(t)[i].Health > 0) {
				x.Add(column.Entities[i], column.At(i))
			}
		}
	}
	x.Build()
}

// describeBarrier lets a client hide the missiles that it sees stopped.
func describeBarrier(b *components.Barrier, x *seen.Extras) {
	if b.Friendly {
		x[seen.ExtraBarrier] |= 1
	}
	if b.Hostile {
		x[seen.ExtraBarrier] |= 2
	}
}
