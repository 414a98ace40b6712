package sim

// How a pilot copes with solid maps.

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/crowd"
	"github.com/sortie-engine/sortie/net/wire"
)

// clearTo reports whether a box could go a straight way from the ship's centre and meet no solid tile.
func (p *Pilot) clearTo(way, size fixed.Vec) bool {
	if len(p.terrain) == 0 {
		return true
	}
	from, way := p.box.Center().Sub(size.Half()), p.onField(way)
	steps := 1 + max(abs(way.X), abs(way.Y))/max(min(size.X, size.Y), 8*fixed.Pixel)
	for i := range steps {
		if p.terrain.Blocks(from.Add(fixed.Vec{X: way.X * (i + 1) / steps, Y: way.Y * (i + 1) / steps}), size) {
			return false
		}
	}
	return true
}

func scrolls(g wire.PlacedGrid) bool { return g.Step != fixed.Vec{} }

// route returns the goal or, if a map that stands still is in the way, a point on the way round it.
func (p *Pilot) route(goal fixed.Vec) fixed.Vec {
	way, size := goal.Sub(p.ship.Pos), p.box.Size()
	if slices.ContainsFunc(p.terrain, scrolls) || p.clearTo(way, size) {
		return goal
	}
	var wish crowd.Wish
	target := fixed.Rect{Max: p.catalogue.Field}.Keep(p.box.Center().Add(p.onField(way)), fixed.Vec{})
	p.flow.Reset(p.terrain, p.catalogue.Field, size, []fixed.Vec{target})
	far := p.flow.Step(&wish, p.box.Center(), fixed.Pixel)
	if !p.hasInertia() {
		far = min(far, p.step*reaction)
	}
	return p.ship.Pos.Add(p.axes.TurnBack(times(wish.Step, min(far, inRange)/fixed.Pixel)))
}

// surveyTerrain adds the solid tiles that scroll towards the ship to the walls that
// it finds a lane between, with one wall for each run of them across the way.
func (p *Pilot) surveyTerrain() {
	for _, g := range p.terrain {
		if !scrolls(g) {
			continue
		}
		step := p.axes.TurnBack(g.Step)
		p.danger.tricky = true
		lines, across := g.Columns, g.Rows
		if p.axes.Vertical() {
			lines, across = across, lines
		}
		for line := range lines {
			if first := p.tileZone(g, line, 0); first.to.X < p.ship.Pos.X || first.from.X > p.ship.Pos.X+4*horizon*abs(step.X) {
				continue
			}
			for i := 0; i < across; i++ {
				first := i
				for p.solid(g, line, i) {
					i++
				}
				if i > first {
					a, b := p.tileZone(g, line, first), p.tileZone(g, line, i-1)
					both := fixed.Rect{Min: a.from, Max: a.to}.Union(fixed.Rect{Min: b.from, Max: b.to})
					p.danger.walls = append(p.danger.walls, wall{zone{from: both.Min, to: both.Max}, step})
				}
			}
		}
	}
}

// solid reports whether the ith tile of a line that lies across the way is solid.
func (p *Pilot) solid(g wire.PlacedGrid, line, i int) bool {
	if p.axes.Vertical() {
		return g.At(i, line)
	}
	return g.At(line, i)
}

// tileZone returns where the ship's corner is when its box is too near to that tile.
func (p *Pilot) tileZone(g wire.PlacedGrid, line, i int) zone {
	if p.axes.Vertical() {
		line, i = i, line
	}
	corner := g.Pos.Add(fixed.Vec{X: g.Tile.X * fixed.Length(line), Y: g.Tile.Y * fixed.Length(i)})
	from, room := p.axes.Locate(fixed.Rect{Max: p.catalogue.Field}, corner, g.Tile), fixed.Vec{X: clearance, Y: clearance}
	return zone{from: from.Sub(p.ship.Size).Sub(room), to: from.Add(p.axes.TurnSize(g.Tile)).Add(room)}
}
