package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Catalogue describes a match: all that a client needs to draw it and to
// predict its own ship. It is why a new enemy needs no change to any client.
type Catalogue struct {
	// Title is empty unless the game has a game.Design.
	Title string
	// Field is the size of the field.
	Field fixed.Vec
	// View, unless zero, is the size of the part of it that players see: see ViewAt.
	View fixed.Vec
	// Forward is the way that ships face: fixed.Right, Down, Left or Up.
	Forward fixed.Angle
	// Upright forbids turning the picture to fit a phone that is held the other way.
	Upright bool
	// Seats is the most players that the match holds.
	Seats int
	// ShipSpeed is a ship's speed along each axis.
	ShipSpeed fixed.Speed
	// MissileOffset is where the built-in gun's missile starts, from the ship's corner.
	MissileOffset fixed.Vec
	// Kinds is indexed by Entity.Kind. It has at most 1,024 entries.
	Kinds []Kind
	// Events names every event that the match can send, at most 1,024.
	Events []string
	// Staged says that the game has no waves by the clock, and that a wave's number is a stage's.
	Staged   bool
	Controls Controls
	// Stances are in the order of their keys.
	Stances []Stance
	Dash    Dash
	// Buttons are in the order of their keys.
	Buttons []Button
	// Weapons begin with the built-in gun.
	Weapons []Weapon
	Assets  []Asset
	Sounds  []Sound
}

// A Kind describes one sort of entity.
type Kind struct {
	Name string
	Role Role
	// Size is the box that collides.
	Size fixed.Vec
	// Health is the kind's full health, or 0 if it cannot be hurt.
	Health int32
	// Looks is indexed by Entity.Look. An index past the end gives the first.
	Looks []Look
	// Boss, unless empty, labels a bar across the field that shows its health.
	Boss string
	// Scaled says that each entity has a full health of its own, in Values[ValueFullHealth].
	Scaled bool
	// Lifetime is how long a beam hurts, and the longest that a bullet flies. It is 0 for other kinds.
	Lifetime fixed.Duration
	// Chases says that the kind is an enemy that flies at the nearest ship for all its life.
	Chases bool
	// Ribbon, unless zero, says that a bullet also hurts wherever its hitbox has been
	// within so much game time, and is not spent on a ship. See Entity.Ribbon.
	Ribbon fixed.Duration
	// Magnetic says that the kind is a pick-up that ships draw to them: see ValueDrawnTo.
	Magnetic bool
	// Phases are those of a boss, whose Health is then that of them all. See Entity.Fight.
	Phases []Phase
	// Readout is what the kind shows, if it has RoleReadout.
	Readout *Readout
}

// ValueFullHealth indexes the Values of an entity whose kind is Scaled.
const ValueFullHealth = 3

// ValueDrawnTo indexes the Values of an entity whose kind is Magnetic: the player
// whose ship it flies at, or 0.
const ValueDrawnTo = 3

// FullHealth returns the health that an entity of the kind was born with.
func (k *Kind) FullHealth(e Entity) int32 {
	if k.Scaled {
		return e.Values[ValueFullHealth]
	}
	return k.Health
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
	RoleReadout // a gauge, a banner, a backdrop or music: see Readings
)
