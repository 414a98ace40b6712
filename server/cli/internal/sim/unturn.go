package sim

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// unturn changes what pilots see into what they would see if the game flew to the
// right, which is the only way that they know.
func unturn(seen []wire.Entity, c *wire.Catalogue) {
	if c.Forward == fixed.Right {
		return
	}
	axes := rules.Axes{Forward: c.Forward}
	for i := range seen {
		e := &seen[i]
		e.Pos = axes.Locate(fixed.Rect{Max: c.Field}, e.Pos, e.Size)
		e.Size, e.Step, e.Course = axes.TurnSize(e.Size), axes.TurnBack(e.Step), axes.TurnCourseBack(e.Course)
		if e.Round { // a capsule lies along its Rotation
			e.Rotation = axes.TurnCourseBack(wire.Course{Heading: e.Rotation}).Heading
		} else {
			e.Hitbox = axes.TurnSize(e.Hitbox)
		}
	}
}

// onField returns a way that a pilot sees as it is on the field.
func (p *Pilot) onField(way fixed.Vec) fixed.Vec { return p.axes.Turn(way) }

// boxOnField does the same for a box.
func (p *Pilot) boxOnField(pos, size fixed.Vec) fixed.Rect {
	size = p.axes.TurnSize(size)
	pos = p.axes.Place(fixed.Rect{Max: p.catalogue.Field}, pos, size)
	return fixed.Rect{Min: pos, Max: pos.Add(size)}
}

// keysFor returns the keys that take a ship ahead or back, and across.
func (p *Pilot) keysFor(move fixed.Vec) wire.Keys {
	way := p.onField(move)
	return [...]wire.Keys{wire.Left, 0, wire.Right}[way.X+1] | [...]wire.Keys{wire.Up, 0, wire.Down}[way.Y+1]
}
