package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Catalogue describes a match: all that a client needs to draw it and to
// predict its own ship. It is why a new enemy needs no change to any client.
type Catalogue struct {
	// Field is the size of the field.
	Field fixed.Vec
	// Seats is the most players that the match holds.
	Seats int
	// ShipSpeed is a ship's speed along each axis.
	ShipSpeed fixed.Speed
	// FireInterval is the least time between a ship's shots.
	FireInterval fixed.Duration
	// MissileSpeed is the speed of a player's missile.
	MissileSpeed fixed.Speed
	// MissileOffset is where a player's missile starts, from the ship's corner.
	MissileOffset fixed.Vec
	// Kinds is indexed by Entity.Kind. It has at most MaxKinds entries.
	Kinds []Kind
	// Events names every event that the match can send, at most MaxKinds.
	Events []string
}

// Limits of a catalogue.
const (
	MaxKinds      = 1024 // kinds, and event names
	MaxNameLength = 32   // bytes in the name of a kind, an event or a shape
	MaxLooks      = 32   // looks of one kind
	MaxSpriteSide = 64   // rows in a sprite, and characters in a row
)

// A Kind describes one sort of entity.
type Kind struct {
	_ struct{} // fields will be added, so name the ones you set

	Name string
	Role Role
	// Size is the box that collides.
	Size fixed.Vec
	// Health is the kind's full health, or 0 if it cannot be hurt.
	Health int32
	// Looks is indexed by Entity.Look. An index past the end gives the first.
	Looks []Look
}

// A Role says what a kind is to a player.
type Role uint8

// The roles. Treat one that you do not know as RoleOther.
const (
	RoleOther Role = iota
	RoleShip
	RolePlayerMissile
	RoleEnemy
	RoleEnemyMissile
)

// A Look says how to draw an entity within its box.
type Look struct {
	_ struct{} // fields will be added, so name the ones you set

	// Shape is "box", "circle", "ring", "diamond", "triangle" (pointing left),
	// "hexagon", "star" or "cross". It is used when there is no Sprite.
	Shape string
	// Color is 0xRRGGBB.
	Color uint32
	// Sprite is rows of equal length, top first: '#' is Color, '+' lighter,
	// '-' darker, 'o' white and '.' clear.
	Sprite []string
}
