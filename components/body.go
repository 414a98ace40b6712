// Package components holds the plain data of the game's entities. Package
// systems gives access to them in a world.
package components

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Body is a box on the field. Every entity that players see has one.
type Body struct {
	// Pos is the top-left corner.
	Pos fixed.Vec
	// Step is how far the box moved in the last tick. Collisions are judged
	// along the whole of it, so whoever moves a box sets it.
	Step fixed.Vec
	// Size starts as the kind's size, which is what players see.
	Size fixed.Vec
}

// Center returns the centre of the box.
func (b *Body) Center() fixed.Vec { return b.Pos.Add(b.Size.Half()) }

// Motion makes a body fly straight, until it leaves the field.
type Motion struct {
	Velocity fixed.Velocity
}

// A Display says how players see an entity.
type Display struct {
	// Look picks one of the kind's looks.
	Look uint8
	// Angle turns the drawing clockwise, and never the box.
	Angle fixed.Angle
	// Values are sent to clients, and mean what the kind says.
	Values [4]int32
}
