package sweep

import (
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A Volley holds one side's missiles for a tick. Most missiles are near no
// target, and most targets near no missile, and it finds those that are at the
// cost of a few bits each: a missile is only its corner, and a target grows by
// the reach of the largest.
type Volley struct {
	size    int
	corners shadow
	reach   area // holds what any missile covered in its step, from its corner
	columns []Column
	bits    []uint32 // of the corners
	others  []area   // that were expected
	targets shadow
}

// Reset empties the volley, which is to hold about so many missiles.
func (v *Volley) Reset(missiles int) {
	v.size, v.corners = missiles, v.corners.reset(missiles)
	v.reach, v.columns, v.bits, v.others = area{}, v.columns[:0], v.bits[:0], v.others[:0]
}

// Add adds missiles, whose components must stay in place until the next Reset.
func (v *Volley) Add(c *Column) {
	start := len(v.bits)
	v.columns, v.bits = append(v.columns, *c), resize(v.bits, start+len(c.Bodies))
	setCorners(v.corners, c.Bodies, v.bits[start:])
	r := reach(c.Bodies)
	if c.Hitboxes != nil {
		var most fixed.Length
		for i := range c.Hitboxes {
			most = max(most, overhang(&c.Bodies[i], &c.Hitboxes[i]))
		}
		r = r.grown(most)
	}
	v.reach = v.reach.union(r)
}

func setCorners(s shadow, bodies []components.Body, bits []uint32) {
	bits = bits[:len(bodies)]
	for i := range bodies {
		bits[i] = s.set(bodies[i].Pos)
	}
}

// reach returns an area that holds what each body covered in its step, from its corner.
func reach(bodies []components.Body) area {
	var size, forward, back fixed.Vec
	for i := range bodies {
		b := &bodies[i]
		size.X, forward.X, back.X = max(size.X, b.Size.X), max(forward.X, b.Step.X), min(back.X, b.Step.X)
		size.Y, forward.Y, back.Y = max(size.Y, b.Size.Y), max(forward.Y, b.Step.Y), min(back.Y, b.Step.Y)
	}
	return area{fixed.Vec{}.Sub(forward), size.Sub(back)}
}

// Expect says that a solid which is no missile will be looked for as well.
func (v *Volley) Expect(s Solid) {
	a := s.swept()
	v.corners.cast(a)
	v.others = append(v.others, a)
}

// around returns where the corner of a missile is that may have met an area.
func (v *Volley) around(a area) area { return area{a.min.Sub(v.reach.max), a.max.Sub(v.reach.min)} }

func (v *Volley) nears(a area) bool { return v.corners.touches(v.around(a)) }

// covers reports whether the volley nears every area that overlaps a.
func (v *Volley) covers(a area) bool {
	corner := v.around(area{a.max, a.min}) // of a missile that could have covered all of a
	if corner.min.X <= corner.max.X && corner.min.Y <= corner.max.Y && v.corners.touches(corner) {
		return true
	}
	return slices.Contains(v.others, a)
}

// Meeting appends to dst the missiles that meet a living target.
func (v *Volley) Meeting(dst []ecs.Entity, x *Index) []ecs.Entity {
	if len(x.areas) == 0 || !v.cast(x.areas) {
		return dst
	}
	start, bits := len(dst), v.bits
	for i := range v.columns {
		c := &v.columns[i]
		n := len(c.Bodies)
		for row := v.targets.next(bits[:n]); row < n; row += 1 + v.targets.next(bits[row+1:n]) {
			if x.meets(c.At(row)) {
				dst = append(dst, c.Entities[row])
			}
		}
		bits = bits[n:]
	}
	x.expectHits(len(dst) - start)
	return dst
}

// cast draws where a missile may meet one of the targets, and reports whether any is there.
func (v *Volley) cast(targets []area) bool {
	first := slices.IndexFunc(targets, v.nears)
	if first < 0 {
		return false
	}
	v.targets = v.targets.reset(v.size)
	s := v.targets
	budget := 8 * (len(s.words) + len(targets))
	for _, a := range targets[first:] {
		budget -= s.cast(v.around(a))
		if budget < 0 { // they are so large that they leave little light
			s.fill()
			break
		}
	}
	return true
}
