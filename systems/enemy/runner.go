package enemy

import (
	"math"
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A runner runs the enemies of one kind, and calls their hooks.
type runner[S any] struct {
	*installed
	hooks  Kind[S]
	states ecs.Component[S]
}

// run is the kind's system: each enemy ages, moves, is clamped, and then fires.
func (r *runner[S]) run(*ecs.Rand) {
	if r.kind.Count() == 0 {
		return
	}
	for _, t := range r.kind.Tables() {
		r.fly(t)
	}
	if due := r.shared.due; len(due) > 0 {
		slices.SortFunc(due, ecs.Entity.Compare) // so that the order of storage decides nothing
		for _, entity := range due {
			r.fire(entity)
		}
		r.shared.due = due[:0]
	}
}

func (r *runner[S]) fly(t *ecs.Table) {
	g, entities := r.game, t.Entities()
	n := len(entities)
	bodies, flights, states := g.Body.Column(t)[:n], g.Flight.Column(t)[:n], r.states.Column(t)[:n]
	hulls, displays := g.Hull.Column(t)[:n], g.Display.Column(t)[:n]
	delta, field := r.world.Delta(), &r.rules.Field
	vertical, unclamped := field.Vertical(), r.hooks.Unclamped || r.rules.Crowds.Chasers(r.kind, t)
	for i, entity := range entities {
		if !t.Alive(i) {
			continue
		}
		body, flight, hull := &bodies[i], &flights[i], &hulls[i]
		from := body.Pos
		flight.Age += delta
		body.Pos = from.Add(flight.Velocity.Over(delta))
		r.shared.flying = entity
		if r.hooks.Move != nil {
			r.hooks.Move(Enemy{body, flight, hull, &displays[i], entity, r.installed}, &states[i])
		}
		pos := body.Pos
		switch {
		case unclamped:
		case vertical:
			pos.X = max(min(pos.X, field.Size.X-body.Size.X), 0)
		default:
			pos.Y = max(min(pos.Y, field.Size.Y-body.Size.Y), 0)
		}
		body.Pos, body.Step = pos, pos.Sub(from)
		if r.shared.flying != entity {
			body.Step = fixed.Vec{}
		}
		switch {
		case hull.Health <= 0:
			r.game.Damage(entity, 0, 0)
		case !field.Holds(pos) && field.Gone(body) && !r.rules.Movement.Entering(entity, *body):
			r.game.Depart(entity)
		case r.ShotEvery <= 0:
		case flight.Reload > delta && r.ShotEvery >= delta:
			flight.Reload -= delta
		default:
			r.reload(entity, body, flight)
		}
	}
}

// reload notes how often an enemy fires in this tick.
func (r *runner[S]) reload(entity ecs.Entity, body *components.Body, flight *components.Flight) {
	for range r.rules.Repeats(&flight.Reload, r.ShotEvery, r.rules.Field.OnScreen(body)) {
		r.shared.due = append(r.shared.due, entity)
	}
}

func (r *runner[S]) init(entity ecs.Entity) {
	flight := r.game.Flight.Get(entity)
	flight.Velocity = r.rules.Field.Ahead(-r.Speed)
	flight.Base = r.game.Across(r.game.Body.Get(entity).Pos)
	flight.Phase = r.rng.Angle()
	flight.Reload = ecs.Between(r.rng, fixed.Scale(r.ShotEvery, r.FirstShot), r.ShotEvery)
	*r.states.Get(entity) = r.hooks.State
	if r.phases != nil {
		r.phases.enter(entity, 0)
	} else if r.scaled {
		full := min(int64(r.Health)+int64(r.HealthPerPlayer)*int64(len(r.game.Ships())), math.MaxInt32)
		r.game.Hull.Get(entity).Health = int(full)
		r.game.Display.Get(entity).Values[wire.ValueFullHealth] = int32(full)
	}
}

func (r *runner[S]) call(hook func(Enemy, *S), entity ecs.Entity) {
	if hook != nil {
		hook(r.enemy(entity), r.states.Get(entity))
	}
}

// OnBorn, OnDied and OnHit implement rules.EnemyHooks.
func (r *runner[S]) OnBorn(entity ecs.Entity) { r.call(r.hooks.Born, entity) }
func (r *runner[S]) OnDied(entity ecs.Entity) { r.call(r.hooks.Died, entity) }

func (r *runner[S]) fire(entity ecs.Entity) {
	switch {
	case !r.world.Alive(entity):
	case r.hooks.Fire == nil:
		r.enemy(entity).Shoot(r.game.Backward())
	default:
		r.call(r.hooks.Fire, entity)
	}
}

func (r *runner[S]) OnHit(entity ecs.Entity, damage int, by wire.PlayerID) int {
	if r.phases != nil && !r.phases.fight.Get(entity).On {
		return 0
	}
	if r.hooks.Hit != nil {
		damage = r.hooks.Hit(r.enemy(entity), r.states.Get(entity), Hit{Damage: damage, Player: by})
	}
	if r.phases != nil && r.world.Alive(entity) {
		return r.phases.take(entity, damage)
	}
	return damage
}
