package systems

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// Damage hurts whatever has a Hull and a kind, for a player, who may be 0. An
// enemy takes it as by DamageEnemy and a ship as by DamageShip. Anything else is
// removed when it has no health left: a missile as a MissileDestroyed.
func (g *Game) Damage(e ecs.Entity, damage int, by wire.PlayerID) {
	switch k := g.KindOf(e); {
	case k == nil:
	case k.enemy != nil:
		g.damageEnemy(e, k, damage, by)
	case k == g.ship:
		if s, ok := g.Ship(g.Pilot.Get(e).Player); ok {
			g.DamageShip(s, damage, nil)
		}
	case damage > 0:
		g.wear(e, k, damage)
	}
}

func (g *Game) wear(e ecs.Entity, k *Kind, damage int) {
	hull := g.Hull.Get(e)
	if hull == nil {
		return
	}
	hull.Health = max(hull.Health-damage, 0)
	if hull.Health > 0 {
		return
	}
	if isMissile(k.info.Role) {
		g.events.spent.Emit(MissileDestroyed{Missile: e, Kind: k})
	}
	g.world.Remove(e)
}

// DamageEnemy hits an enemy, by way of its kind's Hit hook. A kill scores for
// the player, who may be 0. For anything but a living enemy it does nothing.
// Damage does the same, and also hurts what is no enemy.
func (g *Game) DamageEnemy(e ecs.Entity, damage int, by wire.PlayerID) {
	if k := g.KindOf(e); k != nil && k.enemy != nil {
		g.damageEnemy(e, k, damage, by)
	}
}

func (g *Game) damageEnemy(e ecs.Entity, k *Kind, damage int, by wire.PlayerID) {
	if slices.Contains(g.dying, e) { // a blast from its Died hook does not kill it twice
		return
	}
	hull := g.Hull.Get(e)
	if hull.Health > 0 && k.enemy.Hit != nil {
		g.nesting.enter(k)
		damage = k.enemy.Hit(e, damage, by)
		g.nesting.leave()
	}
	hull.Health = max(hull.Health-max(damage, 0), 0)
	if hull.Health == 0 && g.world.Alive(e) {
		g.kill(e, k, by)
	}
}

func (g *Game) kill(e ecs.Entity, k *Kind, by wire.PlayerID) {
	center, score := g.Body.Get(e).Center(), 0
	if s, ok := g.Ship(by); ok {
		g.nesting.enter(k)
		g.dying = append(g.dying, e)
		score = g.gear.scored(s, k.enemy.Score)
		g.dying = g.dying[:len(g.dying)-1]
		g.nesting.leave()
		s.Score += score
	}
	g.events.destroyed.Emit(EnemyDestroyed{Enemy: e, Kind: k, Center: center, Killed: true, Player: by})
	g.send(wire.Event{Name: wire.EventDestroyed, Entity: e.ID(), Kind: k.index, Player: by, Pos: center, Value: int32(score)})
	if k.enemy.Died != nil {
		g.dying = append(g.dying, e)
		g.nesting.enter(k)
		k.enemy.Died(e)
		g.nesting.leave()
		g.dying = g.dying[:len(g.dying)-1]
	}
	g.world.Remove(e)
}

// DamageShip takes health from a living ship, down to 0, by way of its gear's Hit
// hooks. The damage is put down to the kind by, which may be nil.
func (g *Game) DamageShip(s Ship, damage int, by *Kind) {
	if damage <= 0 || !s.Alive() || g.options.Invulnerable {
		return
	}
	damage = g.gear.hit(s, damage, by)
	damage = min(damage, s.Health)
	if damage <= 0 {
		return
	}
	s.Health -= damage
	event := wire.Event{
		Name: wire.EventDamaged, Entity: s.Entity.ID(), Kind: g.ship.index, Player: s.Player, Pos: s.Center(), Value: int32(damage),
	}
	g.events.damaged.Emit(PlayerDamaged{Player: s.Player, Amount: damage, By: by})
	g.send(event)
	if !s.Alive() {
		event.Name, event.Value = wire.EventDied, 0
		g.events.died.Emit(PlayerDied{Player: s.Player, By: by})
		g.send(event)
		g.gear.died(s)
	}
}

// Heal gives a living ship health, up to its full health, and returns how much it gained.
func (g *Game) Heal(s Ship, health int) int {
	if !s.Alive() {
		return 0
	}
	health = max(min(health, g.tuning.ship.Health-s.Health), 0)
	s.Health += health
	return health
}
