package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A Glance tells whether some bodies have come near any of a few others. In most
// ticks of an ordinary match none has, and that is quicker to show than an Index
// is to build. Like a Volley it notes only corners, but in one word a row.
type Glance struct {
	rows   [64]uint64 // of bits about 28 px wide, which repeat both ways
	reach  area
	shaped bool // some have hitboxes
	bodies [][]components.Body
}

// GlanceLimit is about how many bodies a Glance is worth taking at.
const GlanceLimit = 200

const glanceShift = 24

// Reset forgets all bodies.
func (g *Glance) Reset() {
	g.rows, g.reach, g.shaped, g.bodies = [64]uint64{}, area{}, false, g.bodies[:0]
}

// Add notes some bodies, whose hitboxes may be nil.
func (g *Glance) Add(bodies []components.Body, hitboxes []components.Hitbox) {
	for i := range bodies {
		pos := bodies[i].Pos
		g.rows[pos.Y>>glanceShift&63] |= 1 << (pos.X >> glanceShift & 63)
	}
	g.bodies, g.shaped = append(g.bodies, bodies), g.shaped || hitboxes != nil
	g.reach = g.reach.union(reach(bodies, hitboxes))
}

// Sees reports whether any of some bodies may have met one that was added.
func (g *Glance) Sees(bodies []components.Body, hitboxes []components.Hitbox) bool {
	for i := range bodies {
		a := swept(&bodies[i])
		if hitboxes != nil {
			a = a.grown(overhang(&bodies[i], &hitboxes[i]))
		}
		c := a.around(g.reach)
		var corners uint64
		for y, last := c.min.Y>>glanceShift, min(c.max.Y>>glanceShift, c.min.Y>>glanceShift+63); y <= last; y++ {
			corners |= g.rows[y&63]
		}
		left, right := c.min.X>>glanceShift, c.max.X>>glanceShift
		nearest := bits.TrailingZeros64(bits.RotateLeft64(corners, -int(left)))
		if fixed.Length(nearest) <= right-left && g.overlaps(a) {
			return true
		}
	}
	return false
}

func (g *Glance) overlaps(a area) bool {
	c := a.around(g.reach)
	for _, bodies := range g.bodies {
		for i := range bodies {
			if b := &bodies[i]; uint64(b.Pos.X-c.min.X) <= uint64(c.max.X-c.min.X) && uint64(b.Pos.Y-c.min.Y) <= uint64(c.max.Y-c.min.Y) {
				if g.shaped || !a.misses(swept(b)) {
					return true
				}
			}
		}
	}
	return false
}
