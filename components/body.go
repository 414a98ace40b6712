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

// Outside reports whether the box has left a field for good: it is past the
// left edge and not coming back, or more than margin outside on any side.
func (b *Body) Outside(field fixed.Vec, margin fixed.Length) bool {
	end := b.Pos.Add(b.Size)
	return end.X < 0 && (b.Step.X < 0 || end.X < -margin) ||
		end.Y < -margin || b.Pos.X > field.X+margin || b.Pos.Y > field.Y+margin
}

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
