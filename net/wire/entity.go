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
}

// Indexes into the Values of a ship.
const (
	ShipPlayer = 0 // the PlayerID of its pilot
	ShipScore  = 1 // its pilot's score
)
