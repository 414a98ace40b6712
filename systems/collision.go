package systems

import (
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/sweep"
)

// collisions judges hits. Its buffers are kept so that a tick allocates nothing.
type collisions struct {
	game           *Game
	enemies, ships sweep.Index
	hits           []ecs.Entity
}

// run judges players' missiles, then enemies' missiles, then ships touching enemies.
func (c *collisions) run(*ecs.Rand) {
	g := c.game
	c.enemies.Reset(g.world)
	for _, k := range g.enemies {
		for _, t := range k.Tables() {
			c.enemies.Add(t.Entities(), g.Body.Column(t))
		}
	}
	c.enemies.Build()
	c.strike(wire.RolePlayerMissile, &c.enemies, c.hitEnemy)

	c.indexShips()
	c.strike(wire.RoleEnemyMissile, &c.ships, c.hitShip)

	t := &g.tuning.ship
	for _, s := range g.Ships() {
		if !s.Alive() {
			continue
		}
		enemy, touching := c.enemies.First(s.Body)
		if s.Grace.Cooldown(g.world.Delta(), t.TouchInterval, touching) {
			g.DamageShip(s, t.TouchDamage, g.KindOf(enemy))
		}
	}
}

func (c *collisions) indexShips() {
	g, x := c.game, &c.ships
	x.Reset(g.world)
	for _, t := range g.ship.Tables() {
		for i, hull := range g.Hull.Column(t) {
			if hull.Health > 0 {
				x.Add(t.Entities()[i:i+1], g.Body.Column(t)[i:i+1])
			}
		}
	}
	x.Build()
}

// strike spends each missile of a role on the first target that it meets. The
// oldest missile goes first, so that the order of storage decides nothing.
func (c *collisions) strike(role wire.Role, targets *sweep.Index, apply func(m *components.Missile, k *Kind, target ecs.Entity)) {
	g, hits := c.game, c.hits[:0]
	for _, k := range g.kinds {
		if k.info.Role != role {
			continue
		}
		for _, t := range k.Tables() {
			if g.Missile.Column(t) != nil {
				hits = targets.Meeting(hits, t.Entities(), g.Body.Column(t))
			}
		}
	}
	slices.SortFunc(hits, ecs.Entity.Compare)
	for _, missile := range hits {
		k := g.KindOf(missile)
		if k == nil { // an enemy's hook removed it
			continue
		}
		target, ok := targets.First(g.Body.Get(missile))
		if !ok { // older missiles killed all that it met
			continue
		}
		m := g.Missile.Get(missile)
		g.events.spent.Emit(MissileDestroyed{Missile: missile, Kind: k, Target: target})
		g.world.Remove(missile)
		apply(m, k, target)
	}
	c.hits = hits
}

func (c *collisions) hitEnemy(m *components.Missile, _ *Kind, enemy ecs.Entity) {
	c.game.DamageEnemy(enemy, m.Damage, m.Owner)
}

func (c *collisions) hitShip(m *components.Missile, by *Kind, ship ecs.Entity) {
	g := c.game
	if m.Source != g.ship.index && int(m.Source) < len(g.kinds) {
		by = g.kinds[m.Source]
	}
	s, _ := g.Ship(g.Pilot.Get(ship).Player)
	g.DamageShip(s, m.Damage, by)
	if !s.Alive() { // it stays an entity, but is no target
		c.indexShips()
	}
}
