// Package wire holds what a server and its clients tell each other: entities,
// events, keys, play modes and the catalogue of kinds. It is plain data, the
// same whether it comes from a client or from a game world in the same process.
// docs/protocol.md gives the encoding.
package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A PlayerID is a player's number in a room, from 1. Zero means nobody.
type PlayerID uint8

// An Entity is one thing on the field, as players see it.
type Entity struct {
	// ID is never 0, and is not reused until the 32-bit counter wraps.
	ID uint32
	// Kind is an index into Catalogue.Kinds.
	Kind uint16
	// Look picks one of the kind's Looks. For a ship it is the skin, and
	// for a player's missile the PlayerID of its owner.
	Look uint8
	// Angle turns the drawing, never the box, clockwise in 1/256 of a turn.
	Angle uint8
	// Pos is the top-left corner of the box.
	Pos fixed.Vec
	// Step is how far the entity moves in one tick.
	Step fixed.Vec
	// Health is 0 for a dead ship, and for what cannot be hurt.
	Health int32
	// Values belong to the kind. A ship's are indexed by ShipPlayer and ShipScore.
	Values [4]int32

	// Size is that of the box, which need not be the kind's.
	Size fixed.Vec
	// Rotation is the Angle, but to 1/65,536 of a turn where the box is large
	// enough for that to show.
	Rotation fixed.Angle
	// Hitbox is the size of what collides, at the centre of the box and to the
	// nearest pixel. Round says that it is a circle or a capsule.
	Hitbox fixed.Vec
	Round  bool
	// Protected says that it is a ship that cannot be hurt for now.
	Protected bool
	// Beam says that it is a beam, which lies between its Ends. Its Course says
	// where it points and how it sweeps. It hurts while the course's Age is from 0
	// up to its kind's Lifetime, and before that it is a warning.
	Beam bool
	// Carrier is the ID of what it is attached to, or 0.
	Carrier uint32
	// Course is how a bullet flies, with Pace of game time in each tick. Where
	// Pace is 0, all that is known of the entity's way is its Step.
	Course Course
	Pace   fixed.Duration
}

// Advance moves the entity on by a tick, as it will move unless it changes course.
func (e *Entity) Advance() {
	if e.Beam {
		e.advanceBeam()
		return
	}
	e.Pos = e.Pos.Add(e.Step)
	if e.Pace != 0 {
		e.Course.Advance(e.Pace)
		e.Step = e.Course.Velocity().Over(e.Pace)
	}
}

// Indexes into the Values of a ship.
const (
	ShipPlayer = 0 // the PlayerID of its pilot
	ShipScore  = 1 // its pilot's score, up to 2³¹: Entity.Score gives all of it
)
