package components

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// An Attachment fixes an entity to a carrier: a pod to a ship, or a turret to a
// boss. The entity is removed when its carrier is gone, or is a dead ship.
type Attachment struct {
	_ struct{}

	Carrier ecs.Entity
	// Offset is from the carrier's centre to the entity's, or to that of its orbit.
	Offset fixed.Vec
	// Radius, unless zero, is that of an orbit. Angle is where on it the entity
	// is, and Turn is added to that in each second.
	Radius      fixed.Length
	Angle, Turn fixed.Angle
}
