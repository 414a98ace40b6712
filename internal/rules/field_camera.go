package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Camera moves a room's one view over a larger field. It eases towards the
// middle of the living ships, and wire.Leash keeps them close enough to fit.
type Camera struct {
	*cameraState
	game    *Game
	size    fixed.Vec
	readout *Readout
}

type cameraState struct {
	_ struct{} `save:"rules.camera"`

	// Pos is the view's top-left corner, and Step how far that moved in the last tick.
	Pos, Step fixed.Vec
}

type cameraTuning struct {
	View  fixed.Vec `tune:"view" help:"width and height of what players see" min:"100"`
	Start fixed.Vec `tune:"view_start" help:"where the middle of that starts" min:"0"`
}

// cameraLag is the time in which the camera would reach its goal, at the speed
// that it has now. The page's camera has the same.
const cameraLag = 150 * fixed.Millisecond

func newCamera(g *Game, l Layout) *Camera {
	t := ecs.Tune(g.world, "game", cameraTuning{View: l.View, Start: l.field().Half()})
	for _, side := range [...][3]fixed.Length{
		{g.tuning.ship.Size.X, t.View.X, g.Field.Size.X}, {g.tuning.ship.Size.Y, t.View.Y, g.Field.Size.Y},
	} {
		atMost("ship.size", side[0], "game.view", side[1])
		atMost("game.view", side[1], "game.field", side[2])
	}
	c := &Camera{cameraState: ecs.State[cameraState](g.world), game: g, size: t.View}
	c.Pos = g.Field.Area().Keep(t.Start.Sub(c.size.Half()), c.size)
	name := ecs.NewPlugin(wire.ReadingView, 1, nil)
	g.Readouts.Declare(name, wire.Readout{Form: wire.FormView}, false)
	c.readout = g.Readouts.Of(name)
	return c
}

func (c *Camera) view() fixed.Rect { return fixed.Rect{Min: c.Pos, Max: c.Pos.Add(c.size)} }

// gather runs before the ships move. If a plugin has put them too far apart for one
// view, it brings those that are outside back into it, and leaves the others alone.
func (c *Camera) gather() {
	ships, _ := c.game.Ships.around(0)
	if size := ships.Size(); size.X <= c.size.X && size.Y <= c.size.Y {
		return
	}
	for _, s := range c.game.Ships.All() {
		if s.Alive() {
			s.Pos = c.view().Keep(s.Pos, s.Size)
		}
	}
}

// follow runs once the ships have moved.
func (c *Camera) follow() {
	g, to := c.game, c.Pos
	if ships, ok := g.Ships.around(0); ok {
		gap := g.Field.Area().Keep(ships.Center().Sub(c.size.Half()), c.size).Sub(c.Pos)
		part := min(fixed.One*fixed.Ratio(g.world.Delta())/fixed.Ratio(cameraLag), fixed.One)
		to = to.Add(fixed.Vec{X: fixed.Scale(gap.X, part), Y: fixed.Scale(gap.Y, part)})
		to = fixed.Rect{Min: ships.Max.Sub(c.size), Max: ships.Min.Add(c.size)}.Keep(to, c.size)
	}
	to = g.Field.Area().Keep(to, c.size)
	c.Pos, c.Step = to, to.Sub(c.Pos)

	e, ok := c.readout.Find(0)
	if !ok {
		e = c.readout.Add(0)
	}
	values := c.readout.Values(e)
	values[seen.ReadoutNumber], values[seen.ReadoutMax] = int32(to.X/fixed.Pixel), int32(to.Y/fixed.Pixel)
}

// around returns the least area that holds the living ships, but for a player's.
func (f *Ships) around(but wire.PlayerID) (area fixed.Rect, found bool) {
	for _, s := range f.All() {
		if s.Alive() && s.Player != but {
			box := fixed.Rect{Min: s.Pos, Max: s.Pos.Add(s.Size)}
			if found {
				box = box.Union(area)
			}
			area, found = box, true
		}
	}
	return area, found
}

// bounds returns the area that a ship must stay in.
func (f *Ships) bounds(id wire.PlayerID) fixed.Rect {
	field := &f.game.Field
	if field.Camera != nil {
		if others, ok := f.around(id); ok {
			return wire.Leash(field.Size, field.Camera.size, others)
		}
	}
	return field.Area()
}
