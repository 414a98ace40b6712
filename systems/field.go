package systems

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Field returns the size of the field.
func (g *Game) Field() fixed.Vec { return g.rules.Field.Size }

// Margin returns how far outside the field an entity may stray before it is removed.
func (g *Game) Margin() fixed.Length { return g.rules.Field.Margin }

// View returns the part of the field that players see. That is all of it, unless
// the game.Design has a View.
func (g *Game) View() fixed.Rect { return g.rules.Field.View() }

// Forward returns the way that ships face: fixed.Right, unless the game.Design says otherwise.
func (g *Game) Forward() fixed.Angle { return g.rules.Field.Forward }

// Backward returns the opposite of Forward, which is the way that enemies fly.
func (g *Game) Backward() fixed.Angle { return g.rules.Field.Backward() }

// Across returns the part of v that lies across Forward: its Y or, in a game that
// flies up or down, its X.
func (g *Game) Across(v fixed.Vec) fixed.Length { return *g.rules.Field.Across(&v) }

// Turned returns the displacement of v.X forwards and v.Y across. With it, code
// that was written for a game that flies to the right suits any game.
func (g *Game) Turned(v fixed.Vec) fixed.Vec { return g.rules.Field.Turn(v) }

// Birthplace returns the point where enemies come in: just ahead of the view, and
// so far across it from its top or its left. What Schedule is given it for is born
// wholly out of sight, whatever its size. For Kind.Spawn, use Kind.Birthplace.
func (g *Game) Birthplace(across fixed.Length) fixed.Vec {
	return g.rules.Field.Birthplace(across, fixed.Vec{})
}

// Depart removes e at the end of the tick, as one that has left the field. Until
// then its last step can still hit, however long it is.
func (g *Game) Depart(e ecs.Entity) { g.rules.Movement.Depart(e) }
