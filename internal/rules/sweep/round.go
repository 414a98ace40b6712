package sweep

import "github.com/sortie-engine/sortie/ecs/fixed"

// Two figures, of which one at least is round, overlap when their cores (a box,
// a line or a point) are nearer than the sum of their radii. Take every offset
// from a point of one core to a point of the other, at every moment of the tick.
// These fill a polygon: a corner, plus any share of each of a few edges, namely
// those of the cores and the step between them. So the figures touch if that
// polygon comes within the sum of the radii of zero, which integers decide exactly.

// A polygon is its corner plus any share of each edge. The edges point down, or
// else right, and are in clockwise order, so that adding each and then taking
// each away walks once around it.
type polygon struct {
	corner fixed.Vec
	edges  [4]fixed.Vec // two of a box, one of a capsule and the step
	n      int
}

// offsets returns those from b's core to a's, at the start of the tick.
func offsets(a, b *Figure) (p polygon) {
	from, u, v := a.core()
	p.extend(u)
	p.extend(v)
	to, u, v := b.core()
	p.extend(fixed.Vec{}.Sub(u))
	p.extend(fixed.Vec{}.Sub(v))
	p.corner = p.corner.Add(from.Sub(a.Step)).Sub(to.Sub(b.Step))
	return p
}

func (f *Figure) core() (corner, u, v fixed.Vec) {
	if f.radius == 0 {
		return f.Pos, fixed.Vec{X: f.Size.X}, fixed.Vec{Y: f.Size.Y}
	}
	inset := fixed.Vec{X: f.radius, Y: f.radius}
	corner, u = f.Pos.Add(inset), f.Size.Sub(inset).Sub(inset)
	if f.rising {
		corner.Y, u.Y = corner.Y+u.Y, -u.Y
	}
	return corner, u, v
}

func (p *polygon) extend(edge fixed.Vec) {
	if edge == (fixed.Vec{}) {
		return
	}
	if edge.Y < 0 || edge.Y == 0 && edge.X < 0 {
		p.corner, edge = p.corner.Add(edge), fixed.Vec{}.Sub(edge)
	}
	i := p.n
	for ; i > 0 && cross(edge, p.edges[i-1]).positive(); i-- {
		p.edges[i] = p.edges[i-1]
	}
	p.edges[i] = edge
	p.n++
}

// within reports whether the polygon, drawn out along step, is nearer to zero than reach.
func (p polygon) within(step fixed.Vec, reach fixed.Length) bool {
	p.extend(step)
	at, limit := p.corner, times(reach, reach)
	if p.n == 0 {
		return square(at).less(limit)
	}
	inside := true
	for i := range 2 * p.n {
		edge := p.edges[i%p.n]
		if i >= p.n {
			edge = fixed.Vec{}.Sub(edge)
		}
		// The nearest point is on an edge that faces zero.
		if away := cross(edge, at); !away.negative() {
			inside = false
			if lineWithin(at, edge, away, limit) {
				return true
			}
		}
		at = at.Add(edge)
	}
	return inside
}

// lineWithin reports whether the square of the distance from zero to the line
// from at to at+edge is less than limit. away is their cross product.
func lineWithin(at, edge fixed.Vec, away, limit wide) bool {
	end := at.Add(edge)
	switch {
	case !dot(at, edge).negative():
		return square(at).less(limit)
	case !dot(end, edge).positive():
		return square(end).less(limit)
	}
	return productLess(away, away, limit, square(edge))
}

// roundMoments is how finely the moment of a round meeting is found. It is a
// square root, so that no fraction holds it exactly.
const roundMoments = 1 << 20

// meetRound is meet for figures that are known to touch.
func meetRound(a, b *Figure) moment {
	p, step, reach := offsets(a, b), a.Step.Sub(b.Step), a.radius+b.radius
	if p.within(fixed.Vec{}, reach) {
		return moment{0, 1}
	}
	share := func(l, n fixed.Length) fixed.Length { return l/roundMoments*n + l%roundMoments*n/roundMoments }
	var apart fixed.Length // the last moment until which they are known to be
	for add := fixed.Length(roundMoments / 2); add > 0; add /= 2 {
		if !p.within(fixed.Vec{X: share(step.X, apart+add), Y: share(step.Y, apart+add)}, reach) {
			apart += add
		}
	}
	return moment{uint64(apart), roundMoments}
}
