// Package delta keeps clients' views equal to a room's published state.
//
// The state holds one record for each entity: a straight line, or for a
// bullet a trajectory, which both ends step by wire.Course's rule. It has a log, in
// which every rewrite, removal and event takes the next position. A delta is a
// range of that log, less the entries that later ones have replaced. A client's
// View acknowledges the ranges it has covered, and its Feed on the server sends
// the rest. Loss, duplicates, deltas larger than a datagram and exactly-once
// events are all that one mechanism. Only the motion of a crowd stays out of the
// log: crowd.go says when, and reckoning.go how each client gets it.
package delta

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
)

// grain is the wire's usual unit of length. A ship at its default speed moves
// a whole number of them in a tick at every game speed, and the default field
// is under 65,536 of them wide.
const grain = fixed.Pixel / 30

// A record is an entity on a straight line, whose Pos is as of tick.
type record struct {
	seen.Fields
	tick uint32
}

// at returns the position on the record's line at a tick.
func (r *record) at(tick uint32) fixed.Vec {
	n := fixed.Length(int32(tick - r.tick))
	return fixed.Vec{X: r.Pos.X + r.Step.X*n, Y: r.Pos.Y + r.Step.Y*n}
}

// rebase restates the same line as of another tick.
func (r *record) rebase(tick uint32) { r.Pos, r.tick = r.at(tick), tick }

// fields returns the record as it stands at a tick.
func (r *record) fields(tick uint32) seen.Fields {
	e := r.Fields
	e.Pos = r.at(tick)
	return e
}

// hash is the record's term in the checksum. x may be nil.
func (r *record) hash(tick uint32, x *seen.Extras) uint32 {
	pos := r.at(tick)
	var h uint32
	for _, word := range [...]uint32{
		r.ID, uint32(r.Kind), uint32(pos.X), uint32(pos.Y), uint32(r.Step.X), uint32(r.Step.Y),
		uint32(r.Health), uint32(r.Look), uint32(r.Angle),
		uint32(r.Values[0]), uint32(r.Values[1]), uint32(r.Values[2]), uint32(r.Values[3]),
	} {
		h = mix(h, word)
	}
	if x != nil {
		h = mixSparse(h, x[:])
	}
	return h
}

// looseHash is the hash of a loose record, which leaves out what moves set.
func (r *record) looseHash(x *seen.Extras) uint32 {
	still := *r
	new(move).applyTo(&still.Fields, 0)
	return still.hash(0, x)
}

func mix(h, word uint32) uint32 {
	h = (h ^ word) * 0x9e3779b1
	return h ^ h>>15
}

// mixSparse mixes in the words that are not 0, each plus its index.
func mixSparse(h uint32, words []int64) uint32 {
	for i, word := range words {
		if word != 0 {
			h = mix(h, uint32(word)+uint32(i))
		}
	}
	return h
}

// round returns l in the nearest whole number of units.
func round(l, unit fixed.Length) fixed.Length {
	if l < 0 {
		return -((-l + unit/2) / unit)
	}
	return (l + unit/2) / unit
}
