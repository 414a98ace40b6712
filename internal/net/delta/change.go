package delta

// One entry in a delta's flat list of changes:
//
//	id step, head, [mask, fields…], [x, step x], [y, step y]
//
// head is 0 for a removal, and otherwise age<<3 | headMask | headY | headX.

import (
	"errors"
	"math/bits"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	headX = 1 << iota
	headY
	headMask
	headAgeShift = iota
)

// A fields is a set of a record's fields. Below fieldX it is the wire's mask.
type fields uint16

const (
	fieldKind fields = 1 << iota // the entity is new
	fieldHealth
	fieldLook
	fieldAngle
	maskExact // no field: the pairs count plain length units, not grains
	fieldValue0
	fieldValue1
	fieldValue2
	fieldValue3
	fieldX
	fieldY
	fieldCount = iota
)

func (f fields) first() int { return bits.TrailingZeros16(uint16(f)) }

// differences returns the fields, other than the trajectory, in which r and o differ.
func (r *record) differences(o *wire.Entity) fields {
	var f fields
	if r.Health != o.Health {
		f |= fieldHealth
	}
	if r.Look != o.Look {
		f |= fieldLook
	}
	if r.Angle != o.Angle {
		f |= fieldAngle
	}
	if r.Values != o.Values {
		for i := range r.Values {
			if r.Values[i] != o.Values[i] {
				f |= fieldValue0 << i
			}
		}
	}
	return f
}

// appendChange appends the head and the given fields of r, for a delta at tick.
func (r *record) appendChange(out []int64, f fields, tick uint32) []int64 {
	var head int64
	var pairs [4]fixed.Length
	n := 0
	if f&fieldX != 0 {
		head |= headX
		pairs[0], pairs[1], n = r.Pos.X, r.Step.X, 2
	}
	if f&fieldY != 0 {
		head |= headY
		pairs[n], pairs[n+1], n = r.Pos.Y, r.Step.Y, n+2
	}
	if n > 0 {
		head |= int64(tick-r.tick) << headAgeShift
	}
	mask := f & (fieldX - 1)
	if pairs[0]%grain|pairs[1]%grain|pairs[2]%grain|pairs[3]%grain != 0 {
		mask |= maskExact
	}

	if mask == 0 {
		out = append(out, head)
	} else {
		out = append(out, head|headMask, int64(mask))
		for rest := mask &^ maskExact; rest != 0; rest &= rest - 1 {
			out = append(out, r.field(rest&-rest))
		}
	}
	for _, l := range pairs[:n] {
		if mask&maskExact == 0 {
			l /= grain
		}
		out = append(out, int64(l))
	}
	return out
}

func (r *record) field(f fields) int64 {
	switch f {
	case fieldKind:
		return int64(r.Kind)
	case fieldHealth:
		return int64(r.Health)
	case fieldLook:
		return int64(r.Look)
	case fieldAngle:
		return int64(r.Angle)
	}
	return int64(r.Values[f.first()-fieldValue0.first()])
}

func (r *record) setField(f fields, n int64) {
	switch f {
	case fieldKind:
		r.Kind = uint16(n)
	case fieldHealth:
		r.Health = int32(n)
	case fieldLook:
		r.Look = uint8(n)
	case fieldAngle:
		r.Angle = uint8(n)
	default:
		r.Values[f.first()-fieldValue0.first()] = int32(n)
	}
}

var errBadChange = errors.New("a change is cut short or out of range")

// readChange applies the entry that starts with the non-zero head in[0] to r.
// It returns the rest of in, and whether the entity is new.
func (r *record) readChange(in []int64, tick uint32) (rest []int64, born bool, err error) {
	head, in := in[0], in[1:]
	var mask fields
	if head&headMask != 0 {
		if len(in) == 0 || in[0] < 0 || in[0] >= int64(fieldX) {
			return nil, false, errBadChange
		}
		mask, in = fields(in[0]), in[1:]
	}
	pairs := bits.OnesCount64(uint64(head & (headX | headY)))
	if head < 0 || len(in) < bits.OnesCount16(uint16(mask&^maskExact))+2*pairs {
		return nil, false, errBadChange
	}

	if born = mask&fieldKind != 0; born {
		id := r.ID
		*r = record{}
		r.ID = id
	}
	for rest := mask &^ maskExact; rest != 0; rest &= rest - 1 {
		if r.setField(rest&-rest, in[0]); r.field(rest&-rest) != in[0] {
			return nil, false, errBadChange
		}
		in = in[1:]
	}

	unit := grain
	if mask&maskExact != 0 {
		unit = 1
	}
	if pairs > 0 {
		r.rebase(tick - uint32(head>>headAgeShift))
	}
	if head&headX != 0 {
		r.Pos.X, r.Step.X, in = fixed.Length(in[0])*unit, fixed.Length(in[1])*unit, in[2:]
	}
	if head&headY != 0 {
		r.Pos.Y, r.Step.Y, in = fixed.Length(in[0])*unit, fixed.Length(in[1])*unit, in[2:]
	}
	return in, born, nil
}
