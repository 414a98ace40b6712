package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

const (
	// A horde is born in a band so deep, round the view.
	hordeDepth = 200 * fixed.Pixel
	// hordeTries is how many places are drawn in the band, and then on the field.
	hordeTries = 24
)

// Ambush returns the corner of a place for one of a horde: just out of sight on
// any side, with a way from there to a ship. Where walls leave none, it is a place
// on the field that is far from the ships.
func (c *Crowds) Ambush(k *Kind, rng *ecs.Rand) fixed.Vec {
	g, size := c.game, k.Size()
	c.findGoals()
	flow, grids, field := c.flow(k), g.Terrain.Maps.Placed(), g.Field.Area()
	suits := func(pos fixed.Vec) bool {
		in := field.Keep(pos, size)
		way := fixed.Rect{Min: pos, Max: pos.Add(size)}.Union(fixed.Rect{Min: in, Max: in.Add(size)})
		return !grids.Blocks(way.Min, way.Size()) && (len(c.goals) == 0 || flow.Reaches(in.Add(size.Half())))
	}
	for range hordeTries {
		if pos := c.beside(size, rng); suits(pos) {
			return pos
		}
	}
	var best, farthest fixed.Vec
	for range hordeTries {
		pos := fixed.Vec{X: ecs.Between(rng, 0, max(field.Max.X-size.X, 0)), Y: ecs.Between(rng, 0, max(field.Max.Y-size.Y, 0))}
		pos = g.Terrain.Open(pos, size)
		gap := fixed.Vec{X: 1} // any place beats none
		if s, ok := g.Ships.Nearest(pos); ok && suits(pos) {
			gap = s.Center().Sub(pos)
		}
		if farthest.Shorter(gap) {
			best, farthest = pos, gap
		}
	}
	return best
}

// beside draws a place for a box just outside the view.
func (c *Crowds) beside(size fixed.Vec, rng *ecs.Rand) fixed.Vec {
	field := &c.game.Field
	view, depth := field.View(), ecs.Between(rng, 0, min(hordeDepth, field.Margin))
	from, to := view.Min.Sub(size).Sub(fixed.Vec{X: depth, Y: depth}), view.Max.Add(fixed.Vec{X: depth, Y: depth})
	ring := to.Sub(from)
	switch at := ecs.Between(rng, 0, 2*(ring.X+ring.Y)); {
	case at < ring.X:
		return fixed.Vec{X: from.X + at, Y: from.Y}
	case at < 2*ring.X:
		return fixed.Vec{X: from.X + at - ring.X, Y: to.Y}
	case at < 2*ring.X+ring.Y:
		return fixed.Vec{X: from.X, Y: from.Y + at - 2*ring.X}
	default:
		return fixed.Vec{X: to.X, Y: from.Y + at - 2*ring.X - ring.Y}
	}
}
