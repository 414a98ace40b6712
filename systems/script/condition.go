package script

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// A Condition is something that Until and If ask.
type Condition struct {
	holds func(*flow.Run) bool
	err   error
}

func (c Condition) check(what string) error {
	if c.err == nil && c.holds == nil {
		return located("%s has no condition", what)
	}
	return c.err
}

// When holds if f says so. For an enemy and its state there is enemy.When.
func When(f func(a Actor) bool) Condition {
	if f == nil {
		return Condition{}
	}
	return Condition{holds: func(r *flow.Run) bool { return f(actorOf(r)) }}
}

// HealthBelow holds once the actor has less than a share of its full health.
func HealthBelow(share fixed.Ratio) Condition {
	return Condition{err: ratios.check("HealthBelow", share), holds: func(r *flow.Run) bool {
		hull, kind := r.Game.Hull.Get(r.Entity), r.Game.KindOf(r.Entity)
		return hull != nil && kind != nil && fixed.Ratio(hull.Health)*fixed.One < fixed.Ratio(kind.FullHealth(r.Entity))*share
	}}
}

// Cleared holds while no enemy is alive, but for the actor.
var Cleared = Condition{holds: func(r *flow.Run) bool {
	own := r.Game.KindOf(r.Entity)
	for _, k := range r.Game.Kinds() {
		if k.Role() == wire.RoleEnemy && (k.Count() > 1 || k.Count() == 1 && k != own) {
			return false
		}
	}
	return true
}}
