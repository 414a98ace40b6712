// Package kit is what the kits share: firing a bullet, and the angles of a volley.
package kit

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// Bullets are a bullet.Kind in one world. Scripts and weapons hold on to them.
type Bullets struct {
	Game *systems.Game
	Kind *systems.Kind
	// Speed is the kind's, as tuned.
	Speed fixed.Speed
	Watch *units.Watch
}

// Fire is bullet.Kind.Fire, but takes the course as it is.
func (b *Bullets) Fire(from ecs.Entity, center fixed.Vec, course wire.Course) (ecs.Entity, bool) {
	e, ok := b.Kind.Spawn(center.Sub(b.Kind.Size().Half()))
	if !ok {
		return e, false
	}
	g := b.Game
	*g.Course.Get(e) = course
	missile := g.Missile.Get(e)
	missile.Owner, missile.Source = b.credit(from)
	if b.Kind.Role() == wire.RolePlayerMissile {
		g.Display.Get(e).Look = uint8(missile.Owner)
	}
	return e, true
}

// credit returns the player and the kind behind what from fires.
func (b *Bullets) credit(from ecs.Entity) (wire.PlayerID, uint16) {
	g := b.Game
	if parent := g.Missile.Get(from); parent != nil {
		return parent.Owner, parent.Source
	}
	source := cmp.Or(g.KindOf(from), b.Kind).Index()
	if pilot := g.Pilot.Get(from); pilot != nil {
		return pilot.Player, source
	}
	return 0, source
}
