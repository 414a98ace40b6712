package seen

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Extras are the fields of an entity that release 1's clients are never sent.
// One that is 0 costs nothing, and each must be below 2^53 in size.
type Extras [12]int64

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

// Detail returns an entity with its extras spelt out. x may be nil.
func (x *Extras) Detail(e *wire.Entity, kindSize fixed.Vec) wire.Detail {
	if x == nil {
		x = new(Extras)
	}
	fine, hitbox := uint16(e.Angle)<<8+uint16(x[ExtraAngle]), x[ExtraHitbox]
	d := wire.Detail{
		Entity:    *e,
		Size:      kindSize.Add(fixed.Vec{X: fixed.Length(x[ExtraWidth]), Y: fixed.Length(x[ExtraHeight])}),
		Rotation:  fixed.Angle(fine) * fixed.Turn >> 16,
		Hitbox:    fixed.Pixels(int(hitbox>>3&hitboxSide), int(hitbox>>(3+hitboxSideBits)&hitboxSide)),
		Carrier:   uint32(x[ExtraCarrier]),
		Protected: x[ExtraProtected] != 0,
		Round:     hitbox&hitboxShape != 0,
	}
	if d.Hitbox == (fixed.Vec{}) {
		d.Hitbox = d.Size
	}
	if hitbox&hitboxShape == 1 { // a circle is as wide as its lesser side
		side := min(d.Hitbox.X, d.Hitbox.Y)
		d.Hitbox = fixed.Vec{X: side, Y: side}
	}
	return d
}
