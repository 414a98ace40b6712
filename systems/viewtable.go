package systems

import (
	"math"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// A viewTable is those columns of a table that players see.
type viewTable struct {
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

	steady bool // its entities have fingerprints
	extras seen.Extras
}

func (t *viewTable) open(v *view, k *Kind, table *ecs.Table) *viewTable {
	g := v.game
	t.kind, t.table, t.pace, t.entities = k, table, g.world.Delta(), table.Entities()
	t.bodies, t.displays, t.motions = g.Body.Column(table), g.Display.Column(table), g.Motion.Column(table)
	t.hulls, t.pilots, t.hitboxes = g.Hull.Column(table), g.Pilot.Column(table), g.Hitbox.Column(table)
	t.courses, t.piercing, t.sources = nil, nil, t.sources[:0]
	if isMissile(k.info.Role) {
		t.courses, t.piercing = g.Course.Column(table), g.Piercing.Column(table)
	}
	for i := range v.extras {
		if v.extras[i].in(table) {
			t.sources = append(t.sources, &v.extras[i])
		}
	}
	t.steady = (t.motions != nil) != (t.courses != nil) && t.pilots == nil && len(t.sources) == 0
	return t
}

const (
	far  = 999_999 * fixed.Pixel // the most that clients are told, whatever a plugin does
	near = fixed.Length(1) << 39 // a power of two below far, to test four numbers at once
	// In a longer box, 1/256 of a turn moves a corner by more than two pixels.
	longBox = 160 * fixed.Pixel
)

func bounded(v fixed.Vec) fixed.Vec {
	return fixed.Vec{X: min(max(v.X, -far), far), Y: min(max(v.Y, -far), far)}
}

// describe puts row i in out.
func (t *viewTable) describe(i int, fingerprint uint64, out *seen.Entity) {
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
	if uint64(pos.X+near)|uint64(pos.Y+near)|uint64(step.X+near)|uint64(step.Y+near) >= uint64(2*near) {
		pos, step, fingerprint = bounded(pos), bounded(step), 0
	}
	out.Print = fingerprint
	if fingerprint == 0 {
		out.Course, out.Velocity = nil, nil
	}

	out.ID, out.Kind, out.Look, out.Angle = t.entities[i].ID(), t.kind.index, display.Look, seen.Coarse(angle)
	out.Pos, out.Step, out.Health, out.Values = pos, step, 0, display.Values
	if t.hulls != nil {
		out.Health = int32(min(max(t.hulls[i].Health, 0), math.MaxInt32))
	}
	if t.pilots != nil {
		out.Values[wire.ShipPlayer] = int32(t.pilots[i].Player)
		out.Values[wire.ShipScore] = int32(min(max(t.pilots[i].Score, math.MinInt32), math.MaxInt32))
	}
	fine := uint8(angle) != 0 && max(body.Size.X, body.Size.Y) > longBox
	if fine || body.Size != info.Size || t.hitboxes != nil || t.piercing != nil || len(t.sources) > 0 {
		t.describeExtras(i, out)
		if fine {
			t.extras[seen.ExtraAngle] = int64(int8(angle))
		}
	}
}

func (t *viewTable) describeExtras(i int, out *seen.Entity) {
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

func (t *viewTable) pierces(i int) bool { return t.piercing != nil && t.piercing[i].Left > 0 }

// fingerprint digests all that describe reads of row i, with the place where the
// entity's flight began standing for its position. Each word has a large odd
// factor of its own, so that the products do not wait for each other.
func (t *viewTable) fingerprint(i int, tick int64) uint64 {
	body, display, clock := &t.bodies[i], &t.displays[i], fixed.Duration(tick)*t.pace
	var flown fixed.Vec
	var sum uint64
	if t.courses != nil {
		c := &t.courses[i]
		flown = c.Flown()
		sum = uint64(c.Heading)*0xba6dd33e22266a0b + uint64(c.Speed)*0x83c9e5db8f89697f +
			uint64(c.Turn)*0xae5b7a7da9f7e03d + uint64(c.TurnFor)*0x8c39d2ee690383a9 +
			uint64(c.Accel)*0x71ad04cf4be4be01 + uint64(c.Limit)*0x1939b0172c97bfa5 +
			uint64(c.Drift.X)*0x96256bbeb51f55bf + uint64(c.Drift.Y)*0xd94d7fdcf41c2ed9 +
			uint64(c.Pull.X)*0x3b0b01d086bfc779 + uint64(c.Pull.Y)*0x44e607c587b8d17b +
			uint64(c.Age-clock)*0x2a9028a20d9604af
	} else {
		v := t.motions[i].Velocity
		flown = v.Over(clock)
		sum = uint64(v.X)*0xc34457d6ba0fc479 + uint64(v.Y)*0xfcc18536cfc647f1
	}
	sum += uint64(body.Pos.X-flown.X)*0xbea235b2a0ab26ad + uint64(body.Pos.Y-flown.Y)*0xa22116b9c3fd9d7f +
		uint64(body.Size.X)*0xa7f5050da4a714d3 + uint64(body.Size.Y)*0xafd524fb0fbbc1b9 +
		uint64(t.entities[i].ID())*0xbe89d0ff00d38175 + uint64(t.pace)*0x9a066965e4811b6b +
		uint64(display.Look)*0x5ba1bd9878db4c1f + uint64(display.Angle)*0x68eaed9e903a586d +
		uint64(display.Values[0])*0xa43916b9aa131079 + uint64(display.Values[1])*0xa230a4b0f3d71ceb +
		uint64(display.Values[2])*0x97876a865c181ab1 + uint64(display.Values[3])*0x6e5b33891ed99507
	if t.hulls != nil {
		sum += uint64(t.hulls[i].Health) * 0x7762b5c964f7585b
	}
	if t.hitboxes != nil {
		h := &t.hitboxes[i]
		sum += uint64(h.Shape)*0x0f74a8c358e4b89f + uint64(h.Size.X)*0x6baf298fa2fda819 + uint64(h.Size.Y)*0x9a9a80fdea7b5bf5
	}
	if t.pierces(i) {
		sum += 0x39279a1979952ee7
	}
	return sum
}
