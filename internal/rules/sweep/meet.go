// Package sweep finds what a moving box, circle or capsule meets first during a tick.
package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A moment is an exact fraction of a tick.
type moment struct{ num, den uint64 }

func (m moment) before(o moment) bool {
	mHi, mLo := bits.Mul64(m.num, o.den)
	oHi, oLo := bits.Mul64(o.num, m.den)
	return mHi < oHi || mHi == oHi && mLo < oLo
}

// Touch reports whether two bodies overlap at any moment of their last steps.
// Edges that only touch do not overlap.
func Touch(a, b *components.Body) bool {
	_, ok := meet(a, b)
	return ok
}

// meet returns the moment at which a and b begin to overlap.
func meet(a, b *components.Body) (moment, bool) {
	step := a.Step.Sub(b.Step)
	start := a.Pos.Sub(b.Pos).Sub(step)
	enter, leave, ok := span(start.X, step.X, a.Size.X, b.Size.X)
	if !ok {
		return moment{}, false
	}
	enterY, leaveY, ok := span(start.Y, step.Y, a.Size.Y, b.Size.Y)
	if !ok {
		return moment{}, false
	}
	if enter.before(enterY) {
		return enterY, enterY.before(leave)
	}
	return enter, enter.before(leaveY)
}

// span returns when two intervals overlap within the tick, as a moves by step
// from start, both relative to b.
func span(start, step, aSize, bSize fixed.Length) (enter, leave moment, ok bool) {
	near, far := -aSize-start, bSize-start // they overlap while a has moved between these
	if step < 0 {
		near, far, step = -far, -near, -step
	}
	if far <= 0 || near >= step {
		return enter, leave, false
	}
	if step == 0 {
		return moment{0, 1}, moment{1, 1}, true
	}
	if near <= 0 {
		return moment{0, 1}, moment{uint64(far), uint64(step)}, true
	}
	return moment{uint64(near), uint64(step)}, moment{uint64(far), uint64(step)}, true
}

// Touches reports whether two figures overlap at any moment of their last steps.
// Outlines that only touch do not overlap.
func (f *Figure) Touches(o *Figure) bool {
	if !Touch(&f.Body, &o.Body) {
		return false
	}
	reach := f.radius + o.radius
	return reach == 0 || offsets(f, o).within(f.Step.Sub(o.Step), reach)
}

// meet returns the moment at which two figures begin to overlap.
func (f *Figure) meet(o *Figure) (moment, bool) {
	if f.radius+o.radius == 0 {
		return meet(&f.Body, &o.Body)
	}
	if !f.Touches(o) {
		return moment{}, false
	}
	return meetRound(f, o), true
}

// touchesSolid is Touches, and spares a plain box the making of its figure.
func (f *Figure) touchesSolid(s *Solid) bool {
	if f.radius == 0 && s.Hitbox == nil {
		return Touch(&f.Body, s.Body)
	}
	o := s.Figure()
	return f.Touches(&o)
}

func (f *Figure) meetSolid(s *Solid) (moment, bool) {
	if f.radius == 0 && s.Hitbox == nil {
		return meet(&f.Body, s.Body)
	}
	o := s.Figure()
	return f.meet(&o)
}
