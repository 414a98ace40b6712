package sweep

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
)

// A Volley holds one side's missiles for a tick. Most missiles are near no
// target, and most targets near no missile, and it finds those that are at the
// cost of a few bits each: a missile is only its corner, and a target grows by
// the reach of the largest.
type Volley struct {
	size    int
	corners cornerSet
	reach   area // holds what any missile covered in its step, from its corner
	columns []Column
	bits    []uint32 // of the corners
	others  []area   // that were expected
	targets bitmap
	// recent has a target that was met near each corner. Where many overlap, the
	// next missile there mostly meets it too. Any number will do, since it is checked.
	recent [1 << recentBits]uint16
}

const recentBits = 10

// Reset empties the volley, which is to hold about so many missiles.
func (v *Volley) Reset(missiles int) {
	v.size = missiles
	v.corners.reset(missiles)
	v.reach, v.columns, v.bits, v.others = area{}, v.columns[:0], v.bits[:0], v.others[:0]
}

// Add adds missiles, whose components must stay in place until the next Reset.
func (v *Volley) Add(c *Column) {
	start := len(v.bits)
	v.columns, v.bits = append(v.columns, *c), resize(v.bits, start+len(c.Bodies))
	v.corners.add(c.Bodies, v.bits[start:])
	v.reach = v.reach.union(reach(c.Bodies, c.Hitboxes))
}

// Expect says that a solid which is no missile will be looked for as well.
func (v *Volley) Expect(s Solid) {
	a := s.swept()
	v.corners.mark(a)
	v.others = append(v.others, a)
}

// nears reports whether a missile, or one of the others, may have met an area.
func (v *Volley) nears(a area) bool {
	if v.corners.within(a.around(v.reach)) {
		return true
	}
	a = a.grown(1)
	for i := range v.others {
		if !v.others[i].misses(a) {
			return true
		}
	}
	return false
}

// covers reports whether the volley nears every area that overlaps a.
func (v *Volley) covers(a area) bool {
	corner := area{a.max, a.min}.around(v.reach) // of a missile that could have covered all of a
	if corner.min.X <= corner.max.X && corner.min.Y <= corner.max.Y && v.corners.within(corner) {
		return true
	}
	return slices.Contains(v.others, a)
}

// Meeting appends to dst the missiles that meet a living target.
func (v *Volley) Meeting(dst []ecs.Entity, x *Index) []ecs.Entity {
	if len(x.areas) == 0 || !v.mark(x.areas) {
		return dst
	}
	start, bits, whole := len(dst), v.bits, area{}
	for i := range v.columns {
		c := &v.columns[i]
		n := len(c.Bodies)
		for row := v.targets.next(bits[:n]); row < n; row += 1 + v.targets.next(bits[row+1:n]) {
			var f Figure
			c.At(row).Into(&f)
			a, recent := swept(&f.Body), &v.recent[bits[row]*0x9e3779b1>>(32-recentBits)]
			if target := int(*recent); target >= len(x.areas) || x.areas[target].misses(a) || !x.touches(&f, target) {
				if target = x.meets(&f, a); target < 0 {
					continue
				}
				*recent = uint16(target)
			}
			if len(dst) == start {
				whole = a
			}
			dst, whole = append(dst, c.Entities[row]), whole.union(a)
		}
		bits = bits[n:]
	}
	x.expectHits(len(dst)-start, whole)
	return dst
}

// mark marks where a missile may meet one of the targets, and reports whether any is there.
func (v *Volley) mark(targets []area) bool {
	first := slices.IndexFunc(targets, v.nears)
	if first < 0 {
		return false
	}
	v.targets = v.targets.reset(v.size)
	s := v.targets
	budget := 8 * (len(s.words) + len(targets))
	for _, a := range targets[first:] {
		budget -= s.mark(a.around(v.reach))
		if budget < 0 { // they are so large that they leave little unmarked
			s.fill()
			break
		}
	}
	return true
}
