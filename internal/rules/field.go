package rules

import "github.com/sortie-engine/sortie/ecs/fixed"

// Field is where the game is played.
type Field struct {
	Size fixed.Vec
	// Margin is how far outside the field an entity may stray before it is removed.
	Margin fixed.Length
}

func (f *Field) install(g *Game) { f.Size, f.Margin = g.tuning.game.Field, g.tuning.game.Margin }
