package rules

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Field is where the game is played: its size, its direction, and the part of
// it that players see.
type Field struct {
	Axes
	Size fixed.Vec
	// Margin is how far outside the field an entity may stray before it is removed.
	Margin fixed.Length
	// Camera is nil if players see the whole field.
	Camera *Camera

	game   *Game
	layout Layout
	// plain says that the game flies to the right, with no camera.
	plain bool
}

func (f *Field) install(g *Game, l Layout) {
	*f = Field{Axes: l.axes(), Size: g.tuning.game.Field, Margin: g.tuning.game.Margin, game: g, layout: l}
	f.plain = f.Forward == fixed.Right && !l.hasCamera()
}

// Area returns the whole field.
func (f *Field) Area() fixed.Rect { return fixed.Rect{Max: f.Size} }

// View returns the part of the field that players see.
func (f *Field) View() fixed.Rect {
	if f.Camera != nil {
		return f.Camera.view()
	}
	return f.Area()
}

// Screen returns the size of the view, with X ahead and Y across.
func (f *Field) Screen() fixed.Vec { return f.TurnSize(f.View().Size()) }

// Scaled returns a default place across the field, in whole pixels of the
// built-in game's, as the same share of the field that the game declares.
func (f *Field) Scaled(place fixed.Length) fixed.Length {
	return share(place, f.TurnSize(f.layout.field()).Y)
}

// Birthplace returns where a box of a size is born: just ahead of the view, and
// so far across it.
func (f *Field) Birthplace(across fixed.Length, size fixed.Vec) fixed.Vec {
	return f.Place(f.View(), fixed.Vec{X: f.Screen().X + f.game.tuning.waves.Lead, Y: across}, size)
}

// OnScreen reports whether the edge of b that faces the players is in the view.
func (f *Field) OnScreen(b *components.Body) bool {
	if f.plain {
		return b.Pos.X > 0 && b.Pos.X < f.Size.X
	}
	return f.inView(b)
}

func (f *Field) inView(b *components.Body) bool {
	at, screen := f.Locate(f.View(), b.Pos, b.Size), f.Screen()
	beside := at.Y+f.TurnSize(b.Size).Y <= 0 || at.Y >= screen.Y
	return at.X > 0 && at.X < screen.X && (f.Camera == nil || !beside)
}

// Gone reports whether b has left the field for good: it is past the back edge
// and not coming back, or more than the margin outside on any side.
func (f *Field) Gone(b *components.Body) bool {
	return !f.Holds(b.Pos) && f.gone(b)
}

// Holds reports whether a point is on the field or its edge.
func (f *Field) Holds(p fixed.Vec) bool {
	return uint64(p.X) <= uint64(f.Size.X) && uint64(p.Y) <= uint64(f.Size.Y)
}

func (f *Field) gone(body *components.Body) bool {
	b, field := f.Unturned(body), f.TurnSize(f.Size)
	end := b.Pos.Add(b.Size)
	return end.X < 0 && (b.Step.X < 0 || end.X < -f.Margin) ||
		end.Y < -f.Margin || b.Pos.X > field.X+f.Margin || b.Pos.Y > field.Y+f.Margin
}

// Unturned returns a body as it would be if the game flew to the right.
func (f *Field) Unturned(b *components.Body) components.Body {
	if f.Forward == fixed.Right {
		return *b
	}
	return components.Body{Pos: f.Locate(f.Area(), b.Pos, b.Size), Step: f.TurnBack(b.Step), Size: f.TurnSize(b.Size)}
}
