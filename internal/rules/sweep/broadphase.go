package sweep

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
)

// Boxes are the broad phase of a small scene: a box round all that each of some
// figures covered in its step. In most ticks of an ordinary match nothing has hit
// anything, and trying all pairs of boxes shows that sooner than an Index is built.
type Boxes []kernel.Box

// Append adds some bodies, whose hitboxes may be nil.
func (s Boxes) Append(bodies []components.Body, hitboxes []components.Hitbox) Boxes {
	var grow fixed.Length
	for i := range hitboxes {
		grow = max(grow, overhang(&bodies[i], &hitboxes[i]))
	}
	start := len(s)
	s = resize(s, start+len(bodies))
	kernel.Boxes(s[start:], bodies, grow)
	return s
}

// MayMeet reports whether one of them may have met one of some others.
func (s Boxes) MayMeet(others Boxes) bool { return kernel.AnyOverlap(s, others) }
