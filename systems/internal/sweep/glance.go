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
	rows     [64]uint64 // of bits about 28 px wide, which repeat both ways
	bodies   [][]components.Body
	size     fixed.Vec // no less than any body's
	step     fixed.Vec // the same, either way
	overhang fixed.Length
}

// GlanceLimit is about how many bodies a Glance is worth taking at.
const GlanceLimit = 200

const glanceShift = 24

// Reset forgets all bodies.
func (g *Glance) Reset() { *g = Glance{bodies: g.bodies[:0]} }

// Add notes some bodies, whose hitboxes may be nil.
func (g *Glance) Add(bodies []components.Body, hitboxes []components.Hitbox) {
	size, step := g.size, g.step
	for i := range bodies {
		b := &bodies[i]
		g.rows[b.Pos.Y>>glanceShift&63] |= 1 << (b.Pos.X >> glanceShift & 63)
		size.X, step.X = max(size.X, b.Size.X), step.X|max(b.Step.X, -b.Step.X)
		size.Y, step.Y = max(size.Y, b.Size.Y), step.Y|max(b.Step.Y, -b.Step.Y)
	}
	g.size, g.step, g.bodies = size, step, append(g.bodies, bodies)
	for i := range hitboxes {
		g.overhang = max(g.overhang, overhang(&bodies[i], &hitboxes[i]))
	}
}

// Sees reports whether any of some bodies may have met one that was added.
func (g *Glance) Sees(bodies []components.Body, hitboxes []components.Hitbox) bool {
	slack := g.overhang
	for i := range hitboxes {
		slack = max(slack, g.overhang+overhang(&bodies[i], &hitboxes[i]))
	}
	after := g.step.Add(fixed.Vec{X: slack, Y: slack})
	before := after.Add(g.size)
	for i := range bodies {
		a := swept(&bodies[i])
		left, right := (a.min.X-before.X)>>glanceShift, (a.max.X+after.X)>>glanceShift
		top, bottom := (a.min.Y-before.Y)>>glanceShift, (a.max.Y+after.Y)>>glanceShift
		var corners uint64
		for y := min(bottom, top+63); y >= top; y-- {
			corners |= g.rows[y&63]
		}
		nearest := bits.TrailingZeros64(bits.RotateLeft64(corners, -int(left)))
		if fixed.Length(nearest) <= right-left && g.overlaps(&bodies[i], slack) {
			return true
		}
	}
	return false
}

func (g *Glance) overlaps(b *components.Body, slack fixed.Length) bool {
	a := swept(b).grown(slack)
	for _, bodies := range g.bodies {
		for i := range bodies {
			if o := &bodies[i]; o.Pos.X <= a.max.X+g.step.X && o.Pos.X >= a.min.X-g.step.X-g.size.X && !a.misses(swept(o)) {
				return true
			}
		}
	}
	return false
}
