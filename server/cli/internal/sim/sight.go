package sim

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Sight is the world as pilots see it at one tick. Several can share one.
type Sight struct {
	// entities are those in or near the view, as if the game flew to the right.
	entities []wire.Entity
	// terrain lies as it does on the field.
	terrain wire.Terrain
}

// glimpse is how far outside a camera's view a pilot still knows of things.
const glimpse = 150 * fixed.Pixel

// Set takes what a client is told. It changes the entities, and keeps them.
func (s *Sight) Set(c *wire.Catalogue, tick uint32, entities []wire.Entity, readings wire.Readings) {
	if c.View != (fixed.Vec{}) {
		view, margin := c.ViewAt(readings), fixed.Vec{X: glimpse, Y: glimpse}
		entities = slices.DeleteFunc(entities, func(e wire.Entity) bool {
			kind, reach := &c.Kinds[e.Kind], margin.Add(e.Size)
			near := fixed.Rect{Min: view.Min.Sub(reach), Max: view.Max.Add(reach)}
			return kind.Role != wire.RoleShip && kind.Boss == "" && !near.Contains(e.Pos)
		})
	}
	unturn(entities, c)
	s.entities, s.terrain = entities, readings.Terrain(tick)
}

// needsReadings reports whether a game has a camera or a map.
func needsReadings(c *wire.Catalogue) bool {
	return c.View != fixed.Vec{} || slices.ContainsFunc(c.Kinds, func(k wire.Kind) bool { return k.Readout != nil && k.Readout.Map != nil })
}

// findShips finds the pilot's own ship, and the area that the others let it fly in.
// It reports whether the ship is alive.
func (p *Pilot) findShips(s *Sight) (alive bool) {
	c := &p.catalogue
	var others fixed.Rect
	for i := range s.entities {
		switch e := &s.entities[i]; {
		case c.Kinds[e.Kind].Role != wire.RoleShip || e.Health <= 0:
		case e.Values[wire.ShipPlayer] == int32(p.id):
			p.ship, alive = *e, true
		case others == fixed.Rect{}:
			others = p.boxOnField(e.Pos, e.Size)
		default:
			others = others.Union(p.boxOnField(e.Pos, e.Size))
		}
	}
	p.bounds = fixed.Rect{Max: c.Field}
	if c.View != (fixed.Vec{}) && others != (fixed.Rect{}) {
		p.bounds = wire.Leash(c.Field, c.View, others)
	}
	return alive
}
