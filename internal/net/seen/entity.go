// Package seen is what players see of a world, as package systems hands it to
// the publisher. It imports neither, so that clients need not link the engine.
package seen

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Fields are those of a wire.Entity that every entity has. Publishing reads
// them for thousands of entities in each cycle, so the rest are kept apart.
type Fields struct {
	ID          uint32
	Kind        uint16
	Look, Angle uint8
	Pos, Step   fixed.Vec
	Health      int32
	Values      [4]int32
}

// FieldsOf returns an entity's Fields.
func FieldsOf(e wire.Entity) Fields {
	return Fields{e.ID, e.Kind, e.Look, e.Angle, e.Pos, e.Step, e.Health, e.Values}
}

// An Entity is one thing on the field. Its pointers are valid while it is being reported.
type Entity struct {
	Fields
	// Slot is a small index that is the entity's own while it lives.
	Slot int
	// Extras is nil if all are 0.
	Extras *Extras

	// Print, unless 0, stays the same for as long as the entity flies on by its
	// Course or Velocity and nothing else about it changes.
	Print uint64
	// Course is a bullet's, and Velocity that of a missile with a Motion. Both
	// are nil if the Print is 0.
	Course   *wire.Course
	Velocity *fixed.Velocity
	// Tilt is what a bullet's drawing is turned by on top of its direction.
	Tilt uint16
}

// Fine returns an angle in the nearest 1/65,536 of a turn.
func Fine(a fixed.Angle) uint16 { return uint16((a.Normal()<<16 + fixed.Turn/2) / fixed.Turn) }

// Coarse returns a fine angle in the nearest 1/256 of a turn.
func Coarse(fine uint16) uint8 { return uint8((fine + 128) >> 8) }

// Facing returns the fine angle that points a missile's drawing along its
// course. Unturned, those of players point right and those of enemies left.
func Facing(c *wire.Course, role wire.Role) uint16 {
	if role == wire.RoleEnemyMissile {
		return Fine(c.Direction() - fixed.Left)
	}
	return Fine(c.Direction())
}

// Straight reports whether every step that is left of a course is the same.
func Straight(c *wire.Course) bool {
	return c.Turn == 0 && c.Accel == 0 && c.Pull == fixed.Velocity{}
}
