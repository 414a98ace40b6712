package fixed

import "math/bits"

// A Vec is a position, a size or a displacement. The origin is the field's
// top-left corner and y grows downwards.
type Vec struct{ X, Y Length }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Pixels returns the vector of x by y whole pixels.
func Pixels(x, y int) Vec { return Vec{Length(x) * Pixel, Length(y) * Pixel} }

// Half returns v / 2.
func (v Vec) Half() Vec { return Vec{v.X / 2, v.Y / 2} }

// Len returns the length of v, rounded down.
func (v Vec) Len() Length {
	hi, lo := v.square()
	// Newton's method, from a first guess that is never too small.
	root := abs(v.X) + abs(v.Y)
	for root > 0 {
		quotient, _ := bits.Div64(hi, lo, root)
		if quotient >= root {
			break
		}
		root = quotient + (root-quotient)/2
	}
	return Length(root)
}

// Shorter reports whether v is shorter than w. It is exact, and faster than Len.
func (v Vec) Shorter(w Vec) bool {
	vHi, vLo := v.square()
	wHi, wLo := w.square()
	return vHi < wHi || vHi == wHi && vLo < wLo
}

// square returns x² + y², which overflows 64 bits from about 5,000 px.
func (v Vec) square() (hi, lo uint64) {
	xHi, xLo := bits.Mul64(abs(v.X), abs(v.X))
	yHi, yLo := bits.Mul64(abs(v.Y), abs(v.Y))
	lo, carry := bits.Add64(xLo, yLo, 0)
	return xHi + yHi + carry, lo
}

func abs(l Length) uint64 { return uint64(max(l, -l)) }

// A Velocity is a speed along each axis.
type Velocity struct{ X, Y Speed }

// Over returns the exact displacement at velocity v in time d.
func (v Velocity) Over(d Duration) Vec { return Vec{v.X.Over(d), v.Y.Over(d)} }

// Angle returns the direction of v.
func (v Velocity) Angle() Angle { return v.Over(1).Angle() }
