package ship

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// A runner is one Gear in one world, and calls its hooks.
type runner[S any] struct {
	Gear[S]
	world  *ecs.World
	states ecs.Component[S]
}

func (r *runner[S]) run(*ecs.Rand) {
	for s := range All(r.world) {
		state := r.states.Get(s.Entity)
		if state == nil { // it is from a save that had no such gear
			r.OnFit(s.Entity)
			continue
		}
		asked := s.rig.Next
		if r.Pressed != nil && s.Alive() && s.Pressed(r.Button.Key) {
			r.Pressed(s, state)
		}
		if r.Tick != nil && s.Alive() {
			r.Tick(s, state)
		}
		byButton := (s.rig.Pressed|s.rig.Released)&r.Button.Key != 0 && s.rig.Next != asked
		if byButton && !legacy.Of(r.world).Keeps(legacy.ButtonsDelayed) {
			s.rig.Settle()
		}
	}
}

// OnFit and the methods like it implement rules.GearHooks.
func (r *runner[S]) OnFit(ship ecs.Entity) { r.states.Add(ship, r.State) }

// find returns what a hook is given, or a nil state if it cannot run.
func (r *runner[S]) find(id wire.PlayerID, hooked bool) (Ship, *S) {
	if !hooked {
		return Ship{}, nil
	}
	s, _ := Get(r.world, id)
	return s, r.states.Get(s.Entity)
}

func (r *runner[S]) OnBorn(id wire.PlayerID) {
	if s, state := r.find(id, r.Born != nil); state != nil {
		r.Born(s, state)
	}
}

func (r *runner[S]) OnDied(id wire.PlayerID) {
	if s, state := r.find(id, r.Died != nil); state != nil {
		r.Died(s, state)
	}
}

func (r *runner[S]) OnFired(id wire.PlayerID, shot ecs.Entity) {
	if s, state := r.find(id, r.Fired != nil); state != nil {
		r.Fired(s, state, shot)
	}
}

func (r *runner[S]) OnHit(id wire.PlayerID, damage int, by *systems.Kind) int {
	s, state := r.find(id, r.Hit != nil)
	if state == nil {
		return damage
	}
	return r.Hit(s, state, Hit{Damage: damage, By: by})
}

func (r *runner[S]) OnScored(id wire.PlayerID, points int) int {
	if s, state := r.find(id, r.Scored != nil); state != nil {
		return r.Scored(s, state, points)
	}
	return points
}
