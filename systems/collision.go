package systems

import (
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/sweep"
)

// collisions is scratch space, kept so that a tick allocates nothing.
type collisions struct {
	enemies, ships sweep.Index
	hits           []ecs.Entity
}

// collide judges players' missiles, then enemies' missiles, then ships touching enemies.
func (g *Game) collide(*ecs.Rand) {
	c := &g.collisions
	c.enemies.Reset(g.world)
	for _, k := range g.enemies {
		for _, t := range k.Tables() {
			c.enemies.Add(t.Entities(), g.Body.Column(t))
		}
	}
	c.enemies.Build()
	g.strike(wire.RolePlayerMissile, &c.enemies, g.hitEnemy)

	g.indexShips()
	g.strike(wire.RoleEnemyMissile, &c.ships, g.hitShip)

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

func (g *Game) indexShips() {
	x := &g.collisions.ships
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
func (g *Game) strike(role wire.Role, targets *sweep.Index, apply func(m *components.Missile, k *Kind, target ecs.Entity)) {
	hits := g.collisions.hits[:0]
	for _, k := range g.kinds {
		if k.info.Role != role {
			continue
		}
		for _, t := range k.Tables() {
			hits = targets.Meeting(hits, t.Entities(), g.Body.Column(t))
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
	g.collisions.hits = hits
}

func (g *Game) hitEnemy(m *components.Missile, _ *Kind, enemy ecs.Entity) {
	g.DamageEnemy(enemy, m.Damage, m.Owner)
}

func (g *Game) hitShip(m *components.Missile, by *Kind, ship ecs.Entity) {
	if m.Source != g.ship.index && int(m.Source) < len(g.kinds) {
		by = g.kinds[m.Source]
	}
	s, _ := g.Ship(g.Pilot.Get(ship).Player)
	if g.DamageShip(s, m.Damage, by); !s.Alive() { // it stays an entity, but is no target
		g.indexShips()
	}
}
