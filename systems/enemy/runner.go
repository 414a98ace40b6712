package enemy

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/roster"
)

// A flock runs the enemies of one breed, and calls their hooks.
type flock[S any] struct {
	*breed
	hooks  Kind[S]
	states ecs.Component[S]
	roster *roster.Roster
}

// run is the kind's system: each enemy ages, moves, is clamped, and then fires.
func (f *flock[S]) run(*ecs.Rand) {
	if f.kind.Count() == 0 {
		return
	}
	for _, t := range f.kind.Tables() {
		f.fly(t)
	}
	if due := f.herd.due; len(due) > 0 {
		slices.SortFunc(due, ecs.Entity.Compare) // so that the order of storage decides nothing
		for _, entity := range due {
			f.fire(entity)
		}
		f.herd.due = due[:0]
	}
}

func (f *flock[S]) fly(t *ecs.Table) {
	g, herd, delta := f.game, f.herd, f.world.Delta()
	field, margin := g.Field(), g.Margin()
	bodies, flights, states := g.Body.Column(t), g.Flight.Column(t), f.states.Column(t)
	hulls, displays := g.Hull.Column(t), g.Display.Column(t)
	for i, entity := range t.Entities() {
		if !f.world.Alive(entity) {
			continue
		}
		body, flight := &bodies[i], &flights[i]
		from := body.Pos
		flight.Age += delta
		body.Pos = from.Add(flight.Velocity.Over(delta))
		herd.flying = entity
		if f.hooks.Move != nil {
			f.hooks.Move(Enemy{body, flight, &hulls[i], &displays[i], entity, f.breed}, &states[i])
		}
		if !f.hooks.Unclamped {
			body.Pos.Y = max(min(body.Pos.Y, field.Y-body.Size.Y), 0)
		}
		body.Step = body.Pos.Sub(from)
		if herd.flying != entity {
			body.Step = fixed.Vec{}
		}
		switch {
		case hulls[i].Health <= 0:
			g.DamageEnemy(entity, 0, 0)
		case body.Outside(field, margin):
			f.roster.Outside(entity)
		case f.ShotEvery > 0 && flight.Reload.Cooldown(delta, f.ShotEvery, onScreen(body.Pos, field)):
			herd.due = append(herd.due, entity)
		}
	}
}

func onScreen(pos, field fixed.Vec) bool { return pos.X > 0 && pos.X < field.X }

func (f *flock[S]) init(entity ecs.Entity) {
	flight := f.game.Flight.Get(entity)
	flight.Velocity.X = -f.Speed
	flight.Base = f.game.Body.Get(entity).Pos.Y
	flight.Phase = f.rng.Angle()
	flight.Reload = ecs.Between(f.rng, fixed.Scale(f.ShotEvery, f.FirstShot), f.ShotEvery)
	*f.states.Get(entity) = f.hooks.State
}

func (f *flock[S]) call(hook func(Enemy, *S), entity ecs.Entity) {
	if hook != nil {
		hook(f.enemy(entity), f.states.Get(entity))
	}
}

func (f *flock[S]) born(entity ecs.Entity) { f.call(f.hooks.Born, entity) }
func (f *flock[S]) died(entity ecs.Entity) { f.call(f.hooks.Died, entity) }

func (f *flock[S]) fire(entity ecs.Entity) {
	switch {
	case !f.world.Alive(entity):
	case f.hooks.Fire == nil:
		f.enemy(entity).Shoot(fixed.Left)
	default:
		f.call(f.hooks.Fire, entity)
	}
}

func (f *flock[S]) hit(entity ecs.Entity, damage int, by wire.PlayerID) int {
	if f.hooks.Hit == nil {
		return damage
	}
	return f.hooks.Hit(f.enemy(entity), f.states.Get(entity), Hit{Damage: damage, Player: by})
}
