package seen

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Extras are the fields that only some entities have.
// One that is 0 costs nothing, and each must be below 2^53 in size.
type Extras [15]int64

// The indexes of Extras. docs/protocol.md and the page's records.js list them too.
const (
	ExtraWidth     = iota // how much wider the box is than its kind's
	ExtraHeight           // and how much higher
	ExtraHitbox           // see PackHitbox
	ExtraAngle            // what to add to the Angle, in 1/65,536 of a turn
	ExtraCarrier          // the id of the entity that carries this one
	ExtraProtected        // 1 for a ship that cannot be hurt
	ExtraOffsetX          // from the carrier's centre to this one's, or to that of its orbit
	ExtraOffsetY
	ExtraRadius  // of the orbit
	ExtraPhase   // its angle at tick 0
	ExtraTurn    // and what each tick adds to that
	ExtraBarrier // 1 if it stops the players' missiles, plus 2 if the enemies'
	// A beam begins at its offset, from its carrier's centre or else the field's
	// corner. Its ExtraPhase is its heading, and its ExtraTurn its sweep in a second.
	ExtraPace    // the game time of a tick; 0 unless it is a beam
	ExtraAge     // how long it had hurt at tick 0, in 32 bits that wrap
	ExtraTurnFor // how long it sweeps; 0 for as long as it lasts
)

const (
	hitboxShape    = 3 // a mask
	hitboxPiercing = 4
	hitboxSideBits = 13
	hitboxSide     = 1<<hitboxSideBits - 1
)

// PackHitbox returns an ExtraHitbox: 2 bits of components.Shape, 1 for a missile
// that pierces, and 13 each of width and height in pixels, where 0 is the box's.
func PackHitbox(shape uint8, piercing bool, size fixed.Vec) int64 {
	packed := int64(shape & hitboxShape)
	if piercing {
		packed |= hitboxPiercing
	}
	if size == (fixed.Vec{}) {
		return packed
	}
	side := func(l fixed.Length) int64 { return int64(min(max((l+fixed.Pixel/2)/fixed.Pixel, 1), hitboxSide)) }
	return packed | side(size.X)<<3 | side(size.Y)<<(3+hitboxSideBits)
}

// SetBeam describes a beam that has a course at a tick.
func (x *Extras) SetBeam(c *wire.Course, tick uint32, pace fixed.Duration) {
	const most = 1 << 40
	x[ExtraPhase], x[ExtraTurn], x[ExtraTurnFor] = int64(c.Heading.Normal()), int64(min(max(c.Turn, -most), most)), int64(min(max(c.TurnFor, 0), most))
	x[ExtraPace], x[ExtraAge] = int64(pace), int64(int32(uint32(max(c.Age, -1<<30))-tick*uint32(pace)))
}

// Expand sets e to the entity with these fields and the extras x, which may be nil, at a tick.
func (f *Fields) Expand(e *wire.Entity, x *Extras, kindSize fixed.Vec, tick uint32) {
	e.ID, e.Kind, e.Look, e.Angle = f.ID, f.Kind, f.Look, f.Angle
	e.Pos, e.Step, e.Health, e.Values = f.Pos, f.Step, f.Health, f.Values
	e.Size, e.Hitbox, e.Rotation = kindSize, kindSize, fixed.Angle(f.Angle)*fixed.Turn>>8
	e.Round, e.Protected, e.Beam, e.Carrier, e.Course, e.Pace = false, false, false, 0, wire.Course{}, 0
	if x == nil {
		return
	}
	if pace := x[ExtraPace]; pace > 0 {
		e.Beam, e.Pace = true, fixed.Duration(pace)
		e.Course = wire.Course{
			Heading: fixed.Angle(x[ExtraPhase]), Turn: fixed.Angle(x[ExtraTurn]), TurnFor: fixed.Duration(x[ExtraTurnFor]),
			Age: fixed.Duration(int32(uint32(x[ExtraAge]) + tick*uint32(pace))),
		}
	}
	hitbox := x[ExtraHitbox]
	e.Size = kindSize.Add(fixed.Vec{X: fixed.Length(x[ExtraWidth]), Y: fixed.Length(x[ExtraHeight])})
	e.Rotation = fixed.Angle(uint16(f.Angle)<<8+uint16(x[ExtraAngle])) * fixed.Turn >> 16
	e.Round, e.Protected, e.Carrier = hitbox&hitboxShape != 0, x[ExtraProtected] != 0, uint32(x[ExtraCarrier])
	e.Hitbox = fixed.Pixels(int(hitbox>>3&hitboxSide), int(hitbox>>(3+hitboxSideBits)&hitboxSide))
	if e.Hitbox == (fixed.Vec{}) {
		e.Hitbox = e.Size
	}
	if hitbox&hitboxShape == 1 { // a circle is as wide as its lesser side
		side := min(e.Hitbox.X, e.Hitbox.Y)
		e.Hitbox = fixed.Vec{X: side, Y: side}
	}
}

// Append adds an entity to dst, for Expand to set, and returns it too.
func Append(dst []wire.Entity) ([]wire.Entity, *wire.Entity) {
	dst = slices.Grow(dst, 1)[:len(dst)+1]
	return dst, &dst[len(dst)-1]
}
