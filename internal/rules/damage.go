package rules

import (
	"math"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// Damage hurts and heals.
type Damage struct {
	game  *Game
	dying []ecs.Entity // enemies whose Died hook is running
}

// A Blow is some damage, and where it came from.
type Blow struct {
	Damage int
	// Player, unless 0, scores if it kills an enemy.
	Player wire.PlayerID
	// Kind, unless nil, is what a ship's damage is put down to.
	Kind *Kind
}

func (d *Damage) install(g *Game) {
	d.game = g
	g.world.OnRestore(func() { d.dying = d.dying[:0] }) // left only by a panic
}

// Deal hurts whatever has a Hull and a kind. All damage goes through it.
func (d *Damage) Deal(e ecs.Entity, b Blow) {
	g := d.game
	switch k := g.Kinds.Of(e); {
	case k == nil:
	case k.enemy != nil:
		d.enemy(e, k, b.Damage, b.Player)
	case k == g.Ships.kind:
		if s, ok := g.Ships.Get(g.Pilot.Get(e).Player); ok {
			d.ship(s, b.Damage, b.Kind)
		}
	case b.Damage > 0:
		d.wear(e, k, b.Damage)
	}
}

func (d *Damage) wear(e ecs.Entity, k *Kind, damage int) {
	g := d.game
	hull := g.Hull.Get(e)
	if hull == nil {
		return
	}
	hull.Health = max(hull.Health-damage, 0)
	if hull.Health > 0 {
		return
	}
	if isMissile(k.info.Role) {
		g.Events.spent.Emit(MissileDestroyed{Missile: e, Kind: k})
	}
	g.world.Remove(e)
}

func (d *Damage) enemy(e ecs.Entity, k *Kind, damage int, by wire.PlayerID) {
	g := d.game
	if slices.Contains(d.dying, e) { // a blast from its Died hook does not kill it twice
		return
	}
	hull := g.Hull.Get(e)
	if hull.Health > 0 && k.enemy.Reacts {
		g.Kinds.nesting.enter(k)
		damage = k.enemy.Hooks.OnHit(e, damage, by)
		g.Kinds.nesting.leave()
	}
	hull.Health = max(hull.Health-max(damage, 0), 0)
	if hull.Health == 0 && g.world.Alive(e) {
		d.kill(e, k, by)
	}
}

func (d *Damage) kill(e ecs.Entity, k *Kind, by wire.PlayerID) {
	g := d.game
	center, score := g.Body.Get(e).Center(), 0
	if s, ok := g.Ships.Get(by); ok && !g.Ending.final() {
		g.Kinds.nesting.enter(k)
		d.dying = append(d.dying, e)
		score = g.Gear.scored(s, k.enemy.Score)
		d.dying = d.dying[:len(d.dying)-1]
		g.Kinds.nesting.leave()
		s.Score += score
	}
	g.Events.destroyed.Emit(EnemyDestroyed{Enemy: e, Kind: k, Center: center, Killed: true, Player: by})
	g.Events.send(wire.Event{Name: wire.EventDestroyed, Entity: e.ID(), Kind: k.index, Player: by, Pos: center, Value: int32(min(max(score, math.MinInt32), math.MaxInt32))})
	if k.enemy.Reacts {
		d.dying = append(d.dying, e)
		g.Kinds.nesting.enter(k)
		k.enemy.Hooks.OnDied(e)
		g.Kinds.nesting.leave()
		d.dying = d.dying[:len(d.dying)-1]
	}
	g.world.Remove(e)
}

// ship takes health from a living ship, down to 0, by way of its gear's Hit
// hooks.
func (d *Damage) ship(s Ship, damage int, by *Kind) {
	g := d.game
	if damage <= 0 || !s.Alive() || g.options.Invulnerable || g.Ending.final() {
		return
	}
	damage = g.Gear.hit(s, damage, by)
	damage = min(damage, s.Health)
	if damage <= 0 {
		return
	}
	s.Health -= damage
	event := wire.Event{
		Name: wire.EventDamaged, Entity: s.Entity.ID(), Kind: g.Ships.kind.index, Player: s.Player, Pos: s.Center(), Value: int32(damage),
	}
	g.Events.damaged.Emit(PlayerDamaged{Player: s.Player, Amount: damage, By: by})
	g.Events.send(event)
	if !s.Alive() {
		event.Name, event.Value = wire.EventDied, 0
		g.Events.died.Emit(PlayerDied{Player: s.Player, By: by})
		g.Events.send(event)
		g.Gear.died(s)
	}
}

// Heal gives a living ship health, up to its full health, and returns how much it
// gained.
func (d *Damage) Heal(s Ship, health int) int {
	if !s.Alive() {
		return 0
	}
	health = max(min(health, d.game.tuning.ship.Health-s.Health), 0)
	s.Health += health
	return health
}
