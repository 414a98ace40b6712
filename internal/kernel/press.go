package kernel

import "math"

// A Crowd is some members, sorted into square cells that are no smaller than the
// distance which they keep. The cells are numbered row by row, and their numbers wrap.
type Crowd struct {
	// X, Y and Far are as in a Member. Each has Lanes of room beyond its length.
	X, Y, Far []int32
	// Starts says where each cell begins in them. Cell c and its two neighbours in
	// the row are from Starts[c] to Starts[c+3], so it has 3 more than a power of two.
	Starts []uint32
	Width  uint32
}

// Lanes is how many of a crowd are looked at together.
const Lanes = 8

// A Member is a centre in a cell, and how far it has to go.
type Member struct {
	X, Y, Far int32
	Cell      uint32
}

// A Pressure is what a member feels of those that are too near.
type Pressure struct {
	// X and Y are the sum of their overlaps with it, each pointing away from the other.
	X, Y int32
	// Same counts those that are on its very spot.
	Same int32
	// Ahead is the deepest overlap with one that has less far to go, by how much that is in its way.
	Ahead int32
}

// Press sets what each member feels of the crowd's that are within reach.
func (c *Crowd) Press(out []Pressure, members []Member, reach int32) {
	if vectors && len(members) > 0 && len(c.X) > 0 {
		pressVectors(c, out[:len(members)], members, reach)
	} else {
		pressPlainly(c, out, members, reach)
	}
}

// pressPlainly rounds after every operation, as the conversions demand, so its
// floats are the same on every CPU. It sums only integers, so order decides nothing.
func pressPlainly(c *Crowd, out []Pressure, members []Member, reach int32) {
	last, limit := uint32(len(c.Starts)-4), float32(reach)
	for i, m := range members {
		var p Pressure
		for _, cell := range [...]uint32{(m.Cell - c.Width) & last, m.Cell, (m.Cell + c.Width) & last} {
			for o := c.Starts[cell]; o < c.Starts[cell+3]; o++ {
				dx, dy := float32(m.X-c.X[o]), float32(m.Y-c.Y[o])
				square := float32(dx*dx) + float32(dy*dy)
				if square == 0 {
					p.Same++
				}
				if square > 2*limit*limit {
					continue
				}
				distance := float32(math.Sqrt(float64(max(square, 1))))
				share := max(float32(limit/distance)-1, 0)
				p.X, p.Y = p.X+int32(dx*share), p.Y+int32(dy*share)
				p.Ahead = max(p.Ahead, int32(max(min(float32(m.Far-c.Far[o]), distance)*share, 0)))
			}
		}
		out[i] = p
	}
}
