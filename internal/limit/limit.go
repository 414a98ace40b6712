// Package limit holds the most that a game's catalogue may have of each thing.
package limit

// Kinds and their looks.
const (
	Kinds      = 1024 // kinds, and event names
	NameLength = 32   // bytes in the name of a kind, an event or a shape
	Looks      = 32   // looks of one kind
	SpriteSide = 64   // rows in a sprite, and characters in a row
	Phases     = 32   // of one boss
	TextLength = 200  // bytes in a title, a label, a banner or the name of a file
)

// Readouts.
const (
	Words  = 64 // of a gauge
	Planes = 8  // of a backdrop
)

// A player's input.
const (
	Tilt = 100 // of a stick, along each axis
	Aim  = 1440
)

// Buttons and weapons.
const (
	ButtonLabel = 16 // characters
	DefaultKeys = 3  // of a button
	Stances     = 16
	Weapons     = 64
	Volleys     = 16 // levels of one weapon, and its charges
	Shots       = 64 // in a volley
)

// Choices.
const (
	Choices = 32 // options and offers
	Answers = 63 // values of an option, or cards of an offer
	Hand    = 5  // cards dealt at once
)

// Assets.
const (
	Assets     = 1024
	AssetSize  = 8 << 20  // bytes in one
	AssetsSize = 64 << 20 // bytes in all
	ImageSide  = 4096     // pixels
	Frames     = 1 << 14  // in a JSON sheet, and in all the clips that a game uses of it
)
