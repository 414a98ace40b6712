package systems

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// DamageEnemy hits an enemy, by way of its kind's Hit hook. A kill scores for
// the player, who may be 0. For anything but a living enemy it does nothing.
func (g *Game) DamageEnemy(e ecs.Entity, damage int, by wire.PlayerID) {
	k := g.KindOf(e)
	if k == nil || k.breed == nil || g.dying(e) {
		return
	}
	hull := g.Hull.Get(e)
	if hull.Health > 0 {
		damage = k.breed.Hit(e, damage, by)
	}
	if hull.Health = max(hull.Health-max(damage, 0), 0); hull.Health == 0 && g.world.Alive(e) {
		g.kill(e, k, by)
	}
}

// dying reports whether e's Died hook is running, so that a blast that reaches
// back to it does not kill it twice.
func (g *Game) dying(e ecs.Entity) bool { return slices.Contains(g.deathbed, e) }

func (g *Game) kill(e ecs.Entity, k *Kind, by wire.PlayerID) {
	center, score := g.Body.Get(e).Center(), 0
	if s, ok := g.Ship(by); ok {
		score = k.breed.Score
		s.Score += score
	}
	g.events.destroyed.Emit(EnemyDestroyed{Enemy: e, Kind: k, Center: center, Killed: true, Player: by})
	g.send(wire.Event{Name: wire.EventDestroyed, Entity: e.ID(), Kind: k.index, Player: by, Pos: center, Value: int32(score)})
	g.deathbed = append(g.deathbed, e)
	k.breed.Died(e)
	g.deathbed = g.deathbed[:len(g.deathbed)-1]
	g.world.Remove(e)
}

// DamageShip takes health from a living ship, down to 0. The damage is put down
// to the kind by, which may be nil.
func (g *Game) DamageShip(s Ship, damage int, by *Kind) {
	damage = min(damage, s.Health)
	if damage <= 0 || g.options.Invulnerable {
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
