// Package paint draws lit, bevelled shapes, and saves them as small PNGs.
package paint

import "math"

// A Shape gives the distance from a point to its edge: negative within.
type Shape func(x, y float64) float64

// Disc is a circle about a point.
func Disc(cx, cy, r float64) Shape {
	return func(x, y float64) float64 { return length(x-cx, y-cy) - r }
}

// Oval is an ellipse about a point, with the given radii.
func Oval(cx, cy, rx, ry float64) Shape {
	return func(x, y float64) float64 {
		x, y = (x-cx)/rx, (y-cy)/ry
		k := length(x, y)
		if k < 1e-6 {
			return -min(rx, ry)
		}
		return k * (k - 1) / length(x/rx, y/ry)
	}
}

// Box is a rectangle about a point, with rounded corners.
func Box(cx, cy, width, height, round float64) Shape {
	return func(x, y float64) float64 {
		x, y = math.Abs(x-cx)-width/2+round, math.Abs(y-cy)-height/2+round
		return length(max(x, 0), max(y, 0)) + min(max(x, y), 0) - round
	}
}

// Rod is a line of radius r through the points, given as x, y, x, y…
func Rod(r float64, p ...float64) Shape {
	return func(x, y float64) float64 {
		d := math.Inf(1)
		for i := 0; i+3 < len(p); i += 2 {
			d = min(d, toSegment(x, y, p[i], p[i+1], p[i+2], p[i+3]))
		}
		return d - r
	}
}

// Polygon has the given corners, as x, y, x, y…
func Polygon(p ...float64) Shape {
	return func(x, y float64) float64 {
		d, sign := math.Inf(1), 1.0
		for i, j := 0, len(p)-2; i < len(p); i, j = i+2, i {
			ax, ay, bx, by := p[i], p[i+1], p[j], p[j+1]
			d = min(d, toSegment(x, y, ax, ay, bx, by))
			if (ay > y) != (by > y) && x < ax+(y-ay)/(by-ay)*(bx-ax) {
				sign = -sign
			}
		}
		return sign * d
	}
}

// Hull is a polygon given by its corners on one side of the x axis.
func Hull(half ...float64) Shape {
	p := append([]float64(nil), half...)
	for i := len(half) - 2; i >= 0; i -= 2 {
		if half[i+1] != 0 {
			p = append(p, half[i], -half[i+1])
		}
	}
	return Polygon(p...)
}

// Regular is a polygon of n equal sides about the origin.
func Regular(n int, r float64) Shape {
	var p []float64
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		p = append(p, r*cos, r*sin)
	}
	return Polygon(p...)
}

// Pair is the shape, which lies below the x axis, and its mirror image above.
func (s Shape) Pair() Shape { return func(x, y float64) float64 { return s(x, math.Abs(y)) } }

// At moves the shape.
func (s Shape) At(dx, dy float64) Shape { return func(x, y float64) float64 { return s(x-dx, y-dy) } }

// Times scales the shape about the origin.
func (s Shape) Times(k float64) Shape { return func(x, y float64) float64 { return k * s(x/k, y/k) } }

// Turn turns the shape clockwise about the origin, by a share of a whole turn.
func (s Shape) Turn(turns float64) Shape {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return func(x, y float64) float64 { return s(x*cos+y*sin, y*cos-x*sin) }
}

// Around repeats a shape that lies along the positive x axis n times about the origin.
func (s Shape) Around(n int) Shape {
	return func(x, y float64) float64 {
		sin, cos := math.Sincos(math.Remainder(math.Atan2(y, x), 2*math.Pi/float64(n)))
		r := length(x, y)
		return s(r*cos, r*sin)
	}
}

// Every repeats a shape that lies about x = 0 from side to side.
func (s Shape) Every(period float64) Shape {
	return func(x, y float64) float64 { return s(x-period*math.Round(x/period), y) }
}

// Edge is a line along the shape's edge.
func (s Shape) Edge(width float64) Shape {
	return func(x, y float64) float64 { return math.Abs(s(x, y)) - width/2 }
}

// Grow moves the edge outwards.
func (s Shape) Grow(by float64) Shape { return func(x, y float64) float64 { return s(x, y) - by } }

// Plus is both shapes.
func (s Shape) Plus(o Shape) Shape {
	return func(x, y float64) float64 { return min(s(x, y), o(x, y)) }
}

// Minus cuts another shape out.
func (s Shape) Minus(o Shape) Shape {
	return func(x, y float64) float64 { return max(s(x, y), -o(x, y)) }
}

// Within is the part that lies in another shape.
func (s Shape) Within(o Shape) Shape {
	return func(x, y float64) float64 { return max(s(x, y), o(x, y)) }
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

func toSegment(x, y, ax, ay, bx, by float64) float64 {
	x, y, bx, by = x-ax, y-ay, bx-ax, by-ay
	t := Clamp((x*bx + y*by) / (bx*bx + by*by + 1e-9))
	return length(x-t*bx, y-t*by)
}
