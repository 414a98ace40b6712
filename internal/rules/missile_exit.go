package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/legacy"
)

// Gone reports whether the missile in a row has left the field for good: its picture
// and its hitbox are wholly past an edge, and its last step brought it no nearer.
func (ms *Missiles) Gone(t *ecs.Table, row int) bool {
	g := ms.game
	b, field := &g.Body.Peek(t)[row], g.Field.Size
	if g.Legacy.Keeps(legacy.MissilesEndAtEdge) {
		return b.Pos.X < 0 || b.Pos.X > field.X || b.Pos.Y+b.Size.Y < 0 || b.Pos.Y > field.Y || g.Field.Gone(b)
	}
	if u := g.Field.Unturned(b); u.Pos.X < 0 && u.Step.X < 0 && u.Size.X <= plainMissileWidth && slices.Contains(ms.hostile.Tables(), t) {
		return true
	}
	if !past(*b, field) {
		return false
	}
	column := g.column(t)
	s := column.At(row)
	return past(s.Figure().Body, field) && (column.Displays == nil || past(turned(*b, column.Displays[row].Angle), field))
}

// plainMissileWidth is that of the built-in enemies' missile, which by the rules
// of the built-in game ends as its tip crosses the back edge.
const plainMissileWidth = 16 * fixed.Pixel

func past(b components.Body, field fixed.Vec) bool {
	end := b.Pos.Add(b.Size)
	return end.X < 0 && b.Step.X <= 0 || b.Pos.X > field.X && b.Step.X >= 0 ||
		end.Y < 0 && b.Step.Y <= 0 || b.Pos.Y > field.Y && b.Step.Y >= 0
}

// turned returns the bounds of a picture that is drawn at an angle.
func turned(b components.Body, angle fixed.Angle) components.Body {
	cos, sin := max(angle.Cos(), -angle.Cos()), max(angle.Sin(), -angle.Sin())
	size := fixed.Vec{X: fixed.Scale(b.Size.X, cos) + fixed.Scale(b.Size.Y, sin), Y: fixed.Scale(b.Size.X, sin) + fixed.Scale(b.Size.Y, cos)}
	b.Pos, b.Size = b.Center().Sub(size.Half()), size
	return b
}
