package script

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// Home turns the actor towards what Aimed points at, by at most an angle in each
// second. It never ends, so to give up the chase put it in During.
//
// Clients foresee the chase of an enemy's bullet, and draw it where it will hit.
// Home tells them of it in the bullet's Values[3], so keep nothing else there.
func Home(perSecond fixed.Angle) Step {
	if err := angles.check("Home", perSecond); err != nil {
		return Step{flow.Mistake(err)}
	}
	most := max(perSecond, -perSecond)
	return Loop(Step{flow.Instant(flow.Node{Name: "home", Steers: true}, func(r *flow.Run) {
		aim := r.Aim(r.Body.Center())
		if k := r.Game.KindOf(r.Entity); k != nil && k.Role() == wire.RoleEnemyMissile && !r.Rules.Keeps(legacy.HomingUntold) {
			looks := (r.Delta + r.Deadline - 1) / seen.HomingInterval
			r.Display.Values[seen.ValueHoming] = seen.PackHoming(most, int(looks))
		} else if off := flow.ShortestTurn(r.Heading(), aim); max(off, -off) < fixed.Degree/2 {
			return // nobody waits to hear of this look, so it need cost nothing
		}
		*r.Course = seen.Home(r.Course, aim, most)
	})}, Wait(seen.HomingInterval))
}
