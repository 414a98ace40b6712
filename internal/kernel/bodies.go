package kernel

import (
	"math"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Move moves up to Block bodies straight on. It returns a bit for each whose
// corner ends outside the field.
func Move(bodies []components.Body, motions []components.Motion, delta fixed.Duration, field fixed.Vec) uint64 {
	mustFit(len(bodies))
	motions = motions[:len(bodies)]
	n := len(bodies) &^ (lanes - 1)
	if !vectors || n == 0 || uint64(delta) > math.MaxUint32 {
		return movePlainly(bodies, motions, delta, field)
	}
	return moveAVX2(&bodies[0], &motions[0], n, int64(delta), &field) | movePlainly(bodies[n:], motions[n:], delta, field)<<n
}

func movePlainly(bodies []components.Body, motions []components.Motion, delta fixed.Duration, field fixed.Vec) (outside uint64) {
	motions = motions[:len(bodies)]
	for i := range bodies {
		b := &bodies[i]
		step := motions[i].Velocity.Over(delta)
		pos := b.Pos.Add(step)
		b.Pos, b.Step = pos, step
		if pos.X|pos.Y|(field.X-pos.X)|(field.Y-pos.Y) < 0 {
			outside |= 1 << (i & 63)
		}
	}
	return outside
}

// An Extent bounds some bodies. Each of its numbers has the bits of all theirs
// together, so it is at least the greatest and under twice that.
type Extent struct {
	// Forward bounds the steps to the right and down, and Back the others, less 1.
	// Size is negative if any is.
	Forward, Size, Back fixed.Vec
}

// ExtentOf returns the extent of some bodies.
func ExtentOf(bodies []components.Body) (e Extent) {
	if !vectors || len(bodies) == 0 {
		return extentPlainly(bodies)
	}
	extentAVX2(&e, &bodies[0], len(bodies))
	return e
}

func extentPlainly(bodies []components.Body) Extent {
	var forward, size, back fixed.Vec
	for i := range bodies {
		b := &bodies[i]
		x, y := b.Step.X>>63, b.Step.Y>>63
		forward.X, back.X, size.X = forward.X|b.Step.X&^x, back.X|x&^b.Step.X, size.X|b.Size.X
		forward.Y, back.Y, size.Y = forward.Y|b.Step.Y&^y, back.Y|y&^b.Step.Y, size.Y|b.Size.Y
	}
	return Extent{forward, size, back}
}

func mustFit(rows int) {
	if rows > Block {
		panic("kernel: more than a Block of rows")
	}
}
