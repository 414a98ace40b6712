package ship

import (
	"cmp"
	"errors"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// A magnet has the numbers by which ships draw a Pickup to them. Only a pick-up
// that asks for one has them among its tuning values.
type magnet struct {
	Magnet fixed.Length `tune:"magnet" help:"how near a ship must be to draw it; 0 for no magnet" min:"0" max:"10000"`
	Line   fixed.Length `tune:"line" help:"how near to the view's front edge a ship draws them all; 0 for no line" min:"0" max:"10000"`
	Pull   fixed.Speed  `tune:"pull" help:"speed at which it flies to the ship" min:"10" max:"10000"`
}

// newMagnet returns that of a pick-up, as tuned, or nil if it has none.
func newMagnet(w *ecs.World, p *Pickup) *magnet {
	wrong := func(l fixed.Length) bool { return l != 0 && (l < fixed.Pixel || l > 10_000*fixed.Pixel) }
	pull := cmp.Or(p.Pull, 900*fixed.PixelPerSecond)
	switch {
	case wrong(p.Magnet):
		panic(errors.New("its Magnet must be 0, or 1 to 10000 px, as in 90 * fixed.Pixel"))
	case wrong(p.Line):
		panic(errors.New("its Line must be 0, or 1 to 10000 px, as in 300 * fixed.Pixel"))
	case pull < 10*fixed.PixelPerSecond || pull > 10_000*fixed.PixelPerSecond:
		panic(errors.New("its Pull must be 10 to 10000 px/s, as in 900 * fixed.PixelPerSecond"))
	case p.Magnet == 0 && p.Line == 0 && p.Pull != 0:
		panic(errors.New("it has a Pull, and neither a Magnet nor a Line"))
	case p.Magnet == 0 && p.Line == 0:
		return nil
	}
	m := ecs.Tune(w, "pickup."+p.Name, magnet{p.Magnet, p.Line, pull})
	return &m
}

// attract points each pick-up that a ship draws at that ship.
func (p *pickups) attract() {
	g := rules.Of(p.world)
	for _, t := range p.kind.Tables() {
		bodies, displays := g.Body.Peek(t), g.Display.Peek(t)
		for i, e := range t.Entities() {
			center, was := bodies[i].Center(), wire.PlayerID(displays[i].Values[wire.ValueDrawnTo])
			to, ok := g.Ships.Get(was)
			if !ok || !to.Alive() {
				to, ok = p.magnet.drawer(g, center)
			}
			switch {
			case !t.Alive(i):
			case ok:
				g.Display.Get(e).Values[wire.ValueDrawnTo] = int32(to.Player)
				g.Motion.Get(e).Velocity = to.Center().Sub(center).Angle().Velocity(p.magnet.Pull)
			case was != 0:
				g.Display.Get(e).Values[wire.ValueDrawnTo] = 0
				g.Motion.Get(e).Velocity = p.drift
			}
		}
	}
}

// drawer returns the nearest of the living ships that draw what lies at a point.
func (m *magnet) drawer(g *rules.Game, at fixed.Vec) (nearest rules.Ship, found bool) {
	field := &g.Field
	view := field.View()
	for _, s := range g.Ships.All() {
		way := s.Center().Sub(at)
		beyond := m.Line > 0 && view.Contains(at) && field.Screen().X-field.Locate(view, s.Center(), fixed.Vec{}).X < m.Line
		if s.Alive() && (beyond || way.Shorter(fixed.Vec{X: m.Magnet})) && (!found || way.Shorter(nearest.Center().Sub(at))) {
			nearest, found = s, true
		}
	}
	return nearest, found
}
