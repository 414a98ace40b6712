package components

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Shape is the outline of a Hitbox.
type Shape uint8

// The shapes.
const (
	Box     Shape = iota // never turned
	Circle               // as wide as the lesser side of its Size
	Capsule              // Size.X from tip to tip and Size.Y thick, turned by the Display's Angle
)

// A Hitbox is what collides, in place of the Body's whole box. It lies at the
// Body's centre.
type Hitbox struct {
	_ struct{}

	Shape Shape
	// Size is that of the Body if zero, and then follows it.
	Size fixed.Vec
}

// Piercing lets a missile fly on through what it hits. It hits each target once.
type Piercing struct {
	_ struct{}

	// Left is how many more targets it passes through.
	Left int
}

// A Barrier stops missiles, which are spent on it and do it no harm.
type Barrier struct {
	_ struct{}

	// Friendly and Hostile say whose: the players', and the enemies'.
	Friendly, Hostile bool
}
