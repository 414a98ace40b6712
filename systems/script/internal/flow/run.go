package flow

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/kit"
)

// A Run is one script's turn in a tick. Nothing in it outlives that.
type Run struct {
	*Machine
	Entity  ecs.Entity
	Body    *components.Body
	Display *components.Display
	Course  *wire.Course // nil if the actor has none
	// Delta is the game time from the running step to the end of the tick.
	Delta fixed.Duration
	// Deadline is the game time from the end of the tick until a wait that runs
	// beside the running step cuts it short. It is an hour if there is none.
	Deadline fixed.Duration
	// Round counts the rounds of the Repeat that was last entered, from 0.
	Round int
	// Scope is what a pattern's nodes tell those below them.
	Scope Scope

	steps int
}

// MaxParams is the most parameters that a pattern passes at once.
const MaxParams = 9

// A Scope is the variables of a pattern, which lie in the words of its nodes.
type Scope struct {
	Params, Shared []int64
	// Vanished says that the actor has ended its pattern.
	Vanished bool
	// Again names the action that is to begin anew, with Args and the time Left.
	Again any
	Args  [MaxParams]int64
	Left  fixed.Duration
}

// Heading returns the direction in which the actor flies or, if it has no course, faces.
func (r *Run) Heading() fixed.Angle {
	if r.Course == nil {
		return r.Game.Backward()
	}
	return r.Course.Now().Heading
}

// Target returns the centre of the actor's nearest foe: an enemy if it is a
// player's, and otherwise a living ship.
func (r *Run) Target(from fixed.Vec) (fixed.Vec, bool) {
	g := r.Game
	if k := g.KindOf(r.Entity); k != nil && (k.Role() == wire.RolePlayerMissile || k.Role() == wire.RoleShip) {
		if enemy, ok := g.Nearest(wire.RoleEnemy, from); ok {
			return g.Body.Get(enemy).Center(), true
		}
		return fixed.Vec{}, false
	}
	if ship, ok := g.NearestShip(from); ok {
		return ship.Center(), true
	}
	return fixed.Vec{}, false
}

// Aim returns the direction from a point to the Target, or Heading if there is none.
func (r *Run) Aim(from fixed.Vec) fixed.Angle {
	if target, ok := r.Target(from); ok {
		return target.Sub(from).Angle()
	}
	return r.Heading()
}

// Fire fires a bullet, and gives it the script then, which may be nil.
func (r *Run) Fire(kind *kit.Bullets, from fixed.Vec, course wire.Course, then *Script, args []int64) (ecs.Entity, bool) {
	r.steps--
	e, ok := kind.Fire(r.Entity, from, course)
	if ok && then != nil {
		r.ofBullets.start(e, r.index[then], args)
	}
	return e, ok
}

// ShortestTurn returns the turn from one heading to another, the short way round.
func ShortestTurn(from, to fixed.Angle) fixed.Angle {
	turn := to.Normal() - from.Normal()
	switch {
	case turn >= fixed.Turn/2:
		return turn - fixed.Turn
	case turn <= -fixed.Turn/2:
		return turn + fixed.Turn
	}
	return turn
}
