package wire

import (
	"iter"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Ribbon iterates over the ribbon behind a bullet of the kind k: for each tick, from
// the head backwards, how long that point will still hurt, and where it is. It ends
// where the bullet last changed course, so for the rest remember where the head was.
func (e *Entity) Ribbon(k *Kind) iter.Seq2[fixed.Duration, fixed.Vec] {
	return func(yield func(fixed.Duration, fixed.Vec) bool) {
		at, course := e.Pos.Add(e.Size.Half()), e.Course
		for left := k.Ribbon; left > 0 && yield(left, at); left -= e.Pace {
			if course.Age -= e.Pace; course.Age < 0 || e.Pace <= 0 {
				return
			}
			at = at.Sub(course.Velocity().Over(e.Pace))
		}
	}
}
