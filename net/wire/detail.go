package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Detail is an Entity with all else that players are told of it. From a
// server of release 1 it has the kind's size, and no course.
type Detail struct {
	_ struct{} // fields will be added, so name the ones you set

	Entity
	// Size is that of the box, which need not be the kind's.
	Size fixed.Vec
	// Rotation is the Entity's Angle, but to 1/65,536 of a turn where the box is
	// large enough for that to show.
	Rotation fixed.Angle
	// Hitbox is the size of what collides, at the centre of the box and to the
	// nearest pixel. Round says that it is a circle or a capsule.
	Hitbox fixed.Vec
	Round  bool
	// Carrier is the ID of what it is attached to, or 0.
	Carrier uint32
	// Protected says that it is a ship that cannot be hurt for now.
	Protected bool
	// Course is how a bullet flies, with Pace of game time in each tick. Where
	// Pace is 0, all that is known of the entity's way is its Step.
	Course Course
	Pace   fixed.Duration
}

// Advance moves the entity on by a tick, as it will move unless it changes course.
func (d *Detail) Advance() {
	d.Pos = d.Pos.Add(d.Step)
	if d.Pace != 0 {
		d.Course.Advance(d.Pace)
		d.Step = d.Course.Velocity().Over(d.Pace)
	}
}
