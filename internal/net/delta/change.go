package delta

// One entry in a delta's flat list of changes:
//
//	id step, head, [mask, fields…], [x, step x], [y, step y]
//
// head is 0 for a removal, and otherwise age<<3 | headMask | headY | headX.
// A head below 0 starts a section instead, and the number before it is a count:
//
//	count, head, numbers…

import (
	"errors"
	"math/bits"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
)

const (
	headX = 1 << iota
	headY
	headMask
	headAgeShift = iota
)

// The heads of sections.
const (
	sectionRemovals = -1 - iota
	sectionTrajectories
	sectionChanges // of course
	sectionMoves
	sectionTargets
	sectionLooks
)

// A fields is a set of a record's fields. Below fieldX it is the wire's mask,
// which goes on from there with a bit for each of the extras.
type fields uint16

// An extraSet has a bit for each of a record's extras.
type extraSet uint16

const (
	extraShift = 9
	maskEnd    = 1 << (extraShift + len(seen.Extras{}))
)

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

	// fieldsOfMove are those that a loose entity gets from moves.
	fieldsOfMove = fieldX | fieldY | fieldAngle
)

func (f fields) first() int { return bits.TrailingZeros16(uint16(f)) }

// looksLike reports whether r and o have no differences, but in what a move has.
func (r *record) looksLike(o *seen.Fields) bool {
	return r.Health == o.Health && r.Look == o.Look && r.Values == o.Values
}

// differences returns the fields, other than the trajectory, in which r and o differ.
func (r *record) differences(o *seen.Fields) fields {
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

// appendChange appends the head and the given fields of r and of its extras x, for a delta at tick.
func (r *record) appendChange(out []int64, f fields, x *seen.Extras, more extraSet, tick uint32) []int64 {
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

	if mask == 0 && more == 0 {
		out = append(out, head)
	} else {
		out = append(out, head|headMask, int64(mask)|int64(more)<<extraShift)
		for rest := mask &^ maskExact; rest != 0; rest &= rest - 1 {
			out = append(out, r.field(rest&-rest))
		}
		for ; more != 0; more &= more - 1 {
			out = append(out, x[bits.TrailingZeros16(uint16(more))])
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

// readMask returns the mask of the entry that starts with the head in[0] > 0,
// once it has checked that the entry is whole.
func readMask(in []int64) (mask fields, more extraSet, err error) {
	head, need := in[0], 1
	if head&headMask != 0 {
		if len(in) == 1 || in[1] < 0 || in[1] >= maskEnd {
			return 0, 0, errBadChange
		}
		mask, more = fields(in[1])&(fieldX-1), extraSet(in[1]>>extraShift)
		need += 1 + bits.OnesCount64(uint64(in[1])&^uint64(maskExact))
	}
	if len(in) < need+2*bits.OnesCount64(uint64(head&(headX|headY))) {
		return 0, 0, errBadChange
	}
	return mask, more, nil
}

// readChange applies that entry to r and its extras x, and returns the rest of in.
func (r *record) readChange(in []int64, mask fields, x *seen.Extras, more extraSet, tick uint32) ([]int64, error) {
	head, in := in[0], in[1:]
	if head&headMask != 0 {
		in = in[1:]
	}
	for rest := mask &^ maskExact; rest != 0; rest &= rest - 1 {
		r.setField(rest&-rest, in[0])
		if r.field(rest&-rest) != in[0] {
			return nil, errBadChange
		}
		in = in[1:]
	}
	for ; more != 0; more &= more - 1 {
		x[bits.TrailingZeros16(uint16(more))], in = in[0], in[1:]
	}

	unit := grain
	if mask&maskExact != 0 {
		unit = 1
	}
	if head&(headX|headY) != 0 {
		r.rebase(tick - uint32(head>>headAgeShift))
	}
	if head&headX != 0 {
		r.Pos.X, r.Step.X, in = fixed.Length(in[0])*unit, fixed.Length(in[1])*unit, in[2:]
	}
	if head&headY != 0 {
		r.Pos.Y, r.Step.Y, in = fixed.Length(in[0])*unit, fixed.Length(in[1])*unit, in[2:]
	}
	return in, nil
}
