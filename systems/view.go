package systems

import (
	"math"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// view is the world as players see it.
type view struct {
	game *Game
	seen []wire.Entity
}

// entities returns every entity as players see it, indexed by slot, with ID 0 in
// the gaps. The publisher keeps its records by slot too, and so walks both in order.
func (v *view) entities() []wire.Entity {
	g := v.game
	g.world.Flush()
	for i := range v.seen {
		v.seen[i].ID = 0
	}
	for _, k := range g.kinds {
		if k.Count() > 0 {
			for _, t := range k.Tables() {
				v.describe(k, t)
			}
		}
	}
	return v.seen
}

// describe puts each of a table's entities in its slot of v.seen.
func (v *view) describe(k *Kind, t *ecs.Table) {
	g := v.game
	bodies, displays := g.Body.Column(t), g.Display.Column(t)
	motions, hulls, pilots := g.Motion.Column(t), g.Hull.Column(t), g.Pilot.Column(t)
	for i, e := range t.Entities() {
		for e.Slot() >= len(v.seen) {
			v.seen = append(v.seen, wire.Entity{})
		}
		out, display, pos, step := &v.seen[e.Slot()], &displays[i], bodies[i].Pos, bodies[i].Step
		if motions != nil {
			step = motions[i].Velocity.Over(g.world.Delta())
		}
		if uint64(pos.X+near)|uint64(pos.Y+near)|uint64(step.X+near)|uint64(step.Y+near) >= uint64(2*near) {
			pos, step = bounded(pos), bounded(step)
		}
		out.ID, out.Kind, out.Look, out.Angle = e.ID(), k.index, display.Look, 0
		out.Pos, out.Step, out.Health, out.Values = pos, step, 0, display.Values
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
	}
}

const (
	far  = 999_999 * fixed.Pixel // the most that clients are told, whatever a plugin does
	near = fixed.Length(1) << 39 // a power of two below far, to test four numbers at once
)

func bounded(v fixed.Vec) fixed.Vec {
	return fixed.Vec{X: min(max(v.X, -far), far), Y: min(max(v.Y, -far), far)}
}
