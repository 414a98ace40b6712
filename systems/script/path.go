package script

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// A Path is a smooth curve through points, and the speed at which it is flown.
type Path struct {
	speed  fixed.Speed
	points []fixed.Vec    // on the curve, close enough to join with straight lines
	along  []fixed.Length // how far along the curve each is
	mark   Mark           // in place of those two, which only a world can tell
	facing bool
	err    error
}

const (
	maxPathPoints = 1000
	piecesPerSpan = 32 // straight lines between two of the given points
)

// Through returns the path through points, for an actor's centre. If the last
// is the first, it is a smooth loop.
func Through(speed fixed.Speed, points ...fixed.Vec) Path {
	p := Path{speed: speed, err: speeds.check("Through", speed)}
	for _, point := range points {
		if p.err == nil {
			p.err = checkPoint("Through", point)
		}
	}
	points = slices.Compact(slices.Clone(points))
	if speed <= 0 || len(points) < 2 || len(points) > maxPathPoints {
		p.err = located("Through needs a speed above 0, and 2 to %d different points", maxPathPoints)
	}
	if p.err != nil {
		return p
	}
	last := len(points) - 1
	before, after := points[0].Add(points[0].Sub(points[1])), points[last].Add(points[last].Sub(points[last-1]))
	if points[0] == points[last] {
		before, after = points[last-1], points[1]
	}
	all := slices.Concat([]fixed.Vec{before}, points, []fixed.Vec{after})
	p.points, p.along = []fixed.Vec{points[0]}, []fixed.Length{0}
	for i := range last {
		a, b, c, d := all[i], all[i+1], all[i+2], all[i+3]
		for t := fixed.Length(1); t <= piecesPerSpan; t++ {
			p.extend(fixed.Vec{X: catmullRom(a.X, b.X, c.X, d.X, t), Y: catmullRom(a.Y, b.Y, c.Y, d.Y, t)})
		}
	}
	return p
}

// catmullRom returns the spline between b and c, t pieces along.
func catmullRom(a, b, c, d, t fixed.Length) fixed.Length {
	const n = piecesPerSpan
	return b + t*((c-a)*n*n+t*((2*a-5*b+4*c-d)*n+t*(3*(b-c)+d-a)))/(2*n*n*n)
}

func (p *Path) extend(to fixed.Vec) {
	last := len(p.points) - 1
	if length := to.Sub(p.points[last]).Len(); length > 0 {
		p.points, p.along = append(p.points, to), append(p.along, p.along[last]+length)
	}
}

// Flipped returns the path upside down, about the height y.
func (p Path) Flipped(y fixed.Length) Path {
	return p.reflected("Flipped", y, func(v *fixed.Vec) *fixed.Length { return &v.Y })
}

// Mirrored returns the path with left and right swapped, about x.
func (p Path) Mirrored(x fixed.Length) Path {
	return p.reflected("Mirrored", x, func(v *fixed.Vec) *fixed.Length { return &v.X })
}

func (p Path) reflected(how string, about fixed.Length, axis func(*fixed.Vec) *fixed.Length) Path {
	p.points = slices.Clone(p.points)
	for i := range p.points {
		at := axis(&p.points[i])
		*at = 2*about - *at
	}
	if p.err == nil {
		p.err = lengths.check(how, about)
	}
	if p.mark.Map != nil {
		p.err = located("a path Along a map's line cannot be %s: draw the other line too", how)
	}
	return p
}

// Facing returns the path with its followers turned to the way that they fly.
// Their pictures point backwards, which as a rule is left.
func (p Path) Facing() Path {
	p.facing = true
	return p
}

func (p *Path) check(step string) error {
	if p.err == nil && p.points == nil && p.mark.Map == nil {
		return located("%s is given an empty Path: make one with Through", step)
	}
	return p.err
}

func (p *Path) digest() (sum uint32) {
	if p.facing {
		sum = 1
	}
	for _, point := range p.points {
		sum = flow.Digest(sum, point.X, point.Y)
	}
	return sum
}

func (p *Path) closed() bool { return p.points[0] == p.points[len(p.points)-1] }

func (p *Path) duration() fixed.Duration {
	return max(fixed.Duration(p.along[len(p.along)-1]/fixed.Length(p.speed)), 1)
}

// at returns the point that is reached after a time, and the piece that it is on.
func (p *Path) at(t fixed.Duration) (point, piece fixed.Vec) {
	last, distance := len(p.points)-1, p.speed.Over(max(t, 0))
	if t >= p.duration() {
		return p.points[last], p.points[last].Sub(p.points[last-1])
	}
	i, _ := slices.BinarySearch(p.along, distance+1)
	from := p.points[i-1]
	piece = p.points[i].Sub(from)
	return from.Add(scaled(piece, fixed.Ratio(distance-p.along[i-1])*fixed.One/fixed.Ratio(p.along[i]-p.along[i-1]))), piece
}

func scaled(v fixed.Vec, r fixed.Ratio) fixed.Vec {
	return fixed.Vec{X: fixed.Scale(v.X, r), Y: fixed.Scale(v.Y, r)}
}
