package rules

import (
	"iter"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
	"github.com/sortie-engine/sortie/net/wire"
)

// Terrain is the walls on the field: maps of solid tiles, and the barriers that
// stop the shots of both sides.
type Terrain struct {
	game *Game
	// Maps is nil in a game that has none.
	Maps *Maps
}

// blocks iterates over the walls that are entities.
func (t *Terrain) blocks() iter.Seq2[ecs.Entity, sweep.Solid] {
	return func(yield func(ecs.Entity, sweep.Solid) bool) {
		g := t.game
		for _, table := range g.Collisions.withBarrier.Tables() {
			if g.Pilot.Column(table) != nil { // a ship's own shield is no wall
				continue
			}
			column := g.column(table)
			for i, b := range g.Barrier.Column(table) {
				if e := column.Entities[i]; b.Friendly && b.Hostile && g.world.Alive(e) && !yield(e, column.At(i)) {
					return
				}
			}
		}
	}
}

// Reach returns how far a line gets from a point before it enters a wall, up to
// its length. It passes through the entity own, and what is attached to that.
func (t *Terrain) Reach(from fixed.Vec, heading fixed.Angle, length fixed.Length, own ecs.Entity) fixed.Length {
	g, ray, reach := t.game, sweep.Ray(from, from.Add(heading.Vec(length))), length
	if g.Collisions.off {
		return length
	}
	for i, grid := range t.Maps.Placed() {
		grid.Step = fixed.Vec{}
		if find := ray.MeetsGrid(t.Maps.copies[i].entity, &grid); find.Found() {
			reach = min(reach, find.Share(length))
		}
	}
	for e, solid := range t.blocks() {
		wall := solid.Figure()
		wall.Step = fixed.Vec{}
		if find := ray.Meets(e, &wall); find.Found() && e != own {
			if a := g.Attachment.Get(e); a == nil || a.Carrier != own {
				reach = min(reach, find.Share(length))
			}
		}
	}
	return reach
}

// clear reports whether a box is outside every wall, and stays so for some ticks if it stands still.
func (t *Terrain) clear(pos, size fixed.Vec, ticks fixed.Length) bool {
	for _, grid := range t.Maps.Placed() {
		way := fixed.Vec{X: grid.Step.X * ticks, Y: grid.Step.Y * ticks}
		area := fixed.Rect{Min: pos, Max: pos.Add(size)}.Union(fixed.Rect{Min: pos.Sub(way), Max: pos.Sub(way).Add(size)})
		if (wire.Terrain{grid}).Blocks(area.Min, area.Size()) {
			return false
		}
	}
	for _, solid := range t.blocks() {
		wall := solid.Figure().Body
		wall.Step = fixed.Vec{X: wall.Step.X * ticks, Y: wall.Step.Y * ticks}
		wall.Pos = wall.Pos.Add(wall.Step)
		if sweep.Touch(&components.Body{Pos: pos, Size: size}, &wall) {
			return false
		}
	}
	return true
}
