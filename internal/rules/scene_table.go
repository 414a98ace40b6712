package rules

import (
	"math"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// A sceneTable is those columns of a table that players see.
type sceneTable struct {
	kind     *Kind
	table    *ecs.Table
	pace     fixed.Duration
	entities []ecs.Entity
	bodies   []components.Body
	displays []components.Display
	// The rest are nil if the table lacks them.
	motions  []components.Motion
	courses  []wire.Course // of bullets only: an enemy moves in other ways as well
	hulls    []components.Hull
	pilots   []components.Pilot
	hitboxes []components.Hitbox
	piercing []components.Piercing
	sources  []*extraSource

	steady   bool // its entities have fingerprints
	foreseen bool // and those stay the same while they are clean
	plain    bool // it has a body, a display and a hull, and no more that players see
	extras   seen.Extras
}

func (t *sceneTable) open(v *Scene, k *Kind, table *ecs.Table) *sceneTable {
	g := v.game
	t.kind, t.table, t.pace, t.entities = k, table, g.world.Delta(), table.Entities()
	t.bodies, t.displays, t.motions = g.Body.Peek(table), g.Display.Peek(table), g.Motion.Peek(table)
	t.hulls, t.pilots, t.hitboxes = g.Hull.Peek(table), g.Pilot.Peek(table), g.Hitbox.Peek(table)
	t.courses, t.piercing, t.sources = nil, nil, v.sourcesOf(k, table)
	if isMissile(k.info.Role) {
		t.courses, t.piercing = g.Course.Peek(table), g.Piercing.Peek(table)
	}
	t.steady = (t.motions != nil) != (t.courses != nil) && t.pilots == nil && len(t.sources) == 0
	t.foreseen = t.steady && (t.motions != nil || k.bullet)
	t.plain = t.hulls != nil && t.motions == nil && t.courses == nil && t.pilots == nil && t.hitboxes == nil &&
		t.piercing == nil && len(t.sources) == 0 && k.info.Readout == nil
	return t
}

const (
	far  = 999_999 * fixed.Pixel // the most that clients are told, whatever a plugin does
	near = fixed.Length(1) << 39 // a power of two below far, to test four numbers at once
	// In a longer box, 1/256 of a turn moves a corner by more than two pixels.
	longBox = 160 * fixed.Pixel
	// maxScore is the most that a page can count exactly.
	maxScore = 1<<53 - 1
)

func bounded(v fixed.Vec) fixed.Vec {
	return fixed.Vec{X: min(max(v.X, -far), far), Y: min(max(v.Y, -far), far)}
}

// describePlain is describe for the rows of a plain table, as those of a swarm
// are, from first on. It stops at the end of out or at a row that is turned,
// resized or out of range, and returns how many it has described.
func (t *sceneTable) describePlain(first int, out []seen.Entity) int {
	entities, bodies := t.entities[first:][:len(out)], t.bodies[first:][:len(out)]
	displays, hulls := t.displays[first:][:len(out)], t.hulls[first:][:len(out)]
	size, kind := t.kind.info.Size, t.kind.index
	for i := range out {
		e, b, d, health := &out[i], &bodies[i], &displays[i], hulls[i].Health
		if d.Angle != 0 || b.Size != size || uint(health) > math.MaxInt32 || !inRange(b.Pos, b.Step) {
			return i
		}
		e.ID, e.Slot, e.Kind, e.Look, e.Angle = entities[i].ID(), entities[i].Slot(), kind, d.Look, 0
		e.Pos, e.Step, e.Health, e.Values = b.Pos, b.Step, int32(health), d.Values
		e.Print, e.Extras, e.Course, e.Velocity = 0, nil, nil, nil
	}
	return len(out)
}

func inRange(pos, step fixed.Vec) bool {
	return uint64(pos.X+near)|uint64(pos.Y+near)|uint64(step.X+near)|uint64(step.Y+near) < uint64(2*near)
}

// describe puts row i in out.
func (t *sceneTable) describe(i int, fingerprint uint64, out *seen.Entity) {
	body, display, info := &t.bodies[i], &t.displays[i], &t.kind.info
	out.Slot, out.Extras, out.Course, out.Velocity = t.entities[i].Slot(), nil, nil, nil
	var angle uint16
	if display.Angle != 0 {
		angle = seen.Fine(display.Angle)
	}
	pos, step := body.Pos, body.Step
	switch {
	case t.courses != nil:
		c := &t.courses[i]
		step, out.Course, out.Tilt = c.Velocity().Over(t.pace), c, angle
		angle += seen.Facing(c, info.Role)
	case t.motions != nil:
		step = t.motions[i].Velocity.Over(t.pace)
		if isMissile(info.Role) {
			out.Velocity = &t.motions[i].Velocity
		}
	}
	if !inRange(pos, step) {
		pos, step, fingerprint = bounded(pos), bounded(step), 0
	}
	out.Print = fingerprint
	if fingerprint == 0 {
		out.Course, out.Velocity = nil, nil
	}

	out.ID, out.Kind, out.Look, out.Angle = t.entities[i].ID(), t.kind.index, display.Look, seen.Coarse(angle)
	out.Pos, out.Step, out.Health, out.Values = pos, step, 0, display.Values
	if info.Readout != nil && info.Readout.Map != nil { // its age at the tick that players call 0
		out.Values[seen.ReadoutNumber] += out.Values[seen.ReadoutMax] * int32(t.kind.game.Scene.Origin)
	}
	if t.hulls != nil {
		out.Health = int32(min(max(t.hulls[i].Health, 0), math.MaxInt32))
	}
	if t.pilots != nil {
		out.Values[wire.ShipPlayer] = int32(t.pilots[i].Player)
		score := int64(t.pilots[i].Score)
		score = min(max(score, -maxScore), maxScore)
		out.Values[wire.ShipScore], out.Values[wire.ShipScoreCarry] = int32(score%(1<<31)), int32(score/(1<<31))
	}
	fine := uint8(angle) != 0 && max(body.Size.X, body.Size.Y) > longBox
	if fine || body.Size != info.Size || t.hitboxes != nil || t.piercing != nil || len(t.sources) > 0 {
		t.describeExtras(i, out)
		if fine {
			t.extras[seen.ExtraAngle] = int64(int8(angle))
		}
		if t.hitboxes == nil && t.extras == (seen.Extras{}) { // as a ship's mostly are
			out.Extras = nil
		}
	}
}

func (t *sceneTable) describeExtras(i int, out *seen.Entity) {
	t.extras, out.Extras = seen.Extras{}, &t.extras
	more := bounded(t.bodies[i].Size).Sub(t.kind.info.Size)
	t.extras[seen.ExtraWidth], t.extras[seen.ExtraHeight] = int64(more.X), int64(more.Y)
	var hitbox components.Hitbox
	if t.hitboxes != nil {
		hitbox = t.hitboxes[i]
	}
	t.extras[seen.ExtraHitbox] = seen.PackHitbox(uint8(hitbox.Shape), t.pierces(i), hitbox.Size)
	for _, s := range t.sources {
		s.fill(t.table, i, &t.extras)
	}
}

func (t *sceneTable) pierces(i int) bool { return t.piercing != nil && t.piercing[i].Left > 0 }
