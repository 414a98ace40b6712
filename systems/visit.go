package systems

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Visit calls f with every entity as players see it, and its ecs.Entity.Slot.
// It reuses e, and allocates nothing. Call it between ticks.
func (g *Game) Visit(f func(slot int, e *wire.Entity)) {
	g.world.Flush()
	out, delta := &g.visited, g.world.Delta()
	for _, k := range g.kinds {
		for _, t := range k.Tables() {
			entities := t.Entities()
			if len(entities) == 0 {
				continue
			}
			bodies, displays := g.Body.Column(t), g.Display.Column(t)
			motions, hulls, pilots := g.Motion.Column(t), g.Hull.Column(t), g.Pilot.Column(t)
			for i, e := range entities {
				body, display := &bodies[i], &displays[i]
				out.ID, out.Kind, out.Variant, out.Values = e.ID(), k.index, display.Look, display.Values
				out.Angle, out.Health = 0, 0
				out.Pos, out.Step = body.Pos, body.Step
				if motions != nil {
					out.Step = motions[i].Velocity.Over(delta)
				}
				if uint64(out.Pos.X+near)|uint64(out.Pos.Y+near)|uint64(out.Step.X+near)|uint64(out.Step.Y+near) >= uint64(2*near) {
					out.Pos, out.Step = bounded(out.Pos), bounded(out.Step)
				}
				if display.Angle != 0 {
					out.Angle = uint8((display.Angle.Normal()*256 + fixed.Turn/2) / fixed.Turn)
				}
				if hulls != nil {
					out.Health = int32(min(max(hulls[i].Health, 0), math.MaxInt32))
				}
				if pilots != nil {
					out.Values[wire.ShipPlayer] = int32(pilots[i].Player)
					out.Values[wire.ShipScore] = int32(min(max(pilots[i].Score, math.MinInt32), math.MaxInt32))
				}
				f(e.Slot(), out)
			}
		}
	}
}

const (
	far  = 999_999 * fixed.Pixel // the most that clients are told, whatever a plugin does
	near = fixed.Length(1) << 39 // a power of two below far, to test four numbers at once
)

func bounded(v fixed.Vec) fixed.Vec {
	return fixed.Vec{X: min(max(v.X, -far), far), Y: min(max(v.Y, -far), far)}
}
