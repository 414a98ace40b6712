package systems

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Field returns the size of the field.
func (g *Game) Field() fixed.Vec { return g.rules.Field.Size }

// Margin returns how far outside the field an entity may stray before it is removed.
func (g *Game) Margin() fixed.Length { return g.rules.Field.Margin }

// Birthplace returns where an enemy of height y is born: just right of the field.
func (g *Game) Birthplace(y fixed.Length) fixed.Vec { return g.rules.Waves.Birthplace(y) }

// Depart removes e at the end of the tick, as one that has left the field. Until
// then its last step can still hit, however long it is.
func (g *Game) Depart(e ecs.Entity) { g.rules.Movement.Depart(e) }
