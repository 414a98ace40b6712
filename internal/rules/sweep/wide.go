package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A wide is a signed integer of 128 bits: a product of two lengths overflows 64
// from about 5,000 px.
type wide struct {
	hi int64
	lo uint64
}

func times(a, b fixed.Length) wide {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return wide{int64(hi) - int64(a>>63&b) - int64(b>>63&a), lo}
}

func (w wide) plus(o wide) wide {
	lo, carry := bits.Add64(w.lo, o.lo, 0)
	return wide{w.hi + o.hi + int64(carry), lo}
}

func (w wide) negative() bool   { return w.hi < 0 }
func (w wide) positive() bool   { return wide{}.less(w) }
func (w wide) less(o wide) bool { return w.hi < o.hi || w.hi == o.hi && w.lo < o.lo }

func square(v fixed.Vec) wide   { return dot(v, v) }
func dot(a, b fixed.Vec) wide   { return times(a.X, b.X).plus(times(a.Y, b.Y)) }
func cross(a, b fixed.Vec) wide { return times(a.X, b.Y).plus(times(-a.Y, b.X)) }

// productLess reports whether a×b < c×d. None is negative.
func productLess(a, b, c, d wide) bool {
	left, right := a.product(b), c.product(d)
	for i := range left {
		if left[i] != right[i] {
			return left[i] < right[i]
		}
	}
	return false
}

// product returns w×o, the most significant word first.
func (w wide) product(o wide) (p [4]uint64) {
	p[0], p[1] = bits.Mul64(uint64(w.hi), uint64(o.hi))
	p[2], p[3] = bits.Mul64(w.lo, o.lo)
	for _, pair := range [...][2]uint64{{uint64(w.hi), o.lo}, {w.lo, uint64(o.hi)}} {
		hi, lo := bits.Mul64(pair[0], pair[1])
		var carry uint64
		p[2], carry = bits.Add64(p[2], lo, 0)
		p[1], carry = bits.Add64(p[1], hi, carry)
		p[0] += carry
	}
	return p
}
