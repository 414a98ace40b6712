package kit

import "github.com/sortie-engine/sortie/ecs/fixed"

// Fan returns the angle from its middle of the ith of n shots, with arc between the outermost two.
func Fan(i, n int, arc fixed.Angle) fixed.Angle {
	return arc * fixed.Angle(2*i-(n-1)) / fixed.Angle(2*max(n-1, 1))
}

// Ring returns the angle from the first of the ith of n shots that go evenly all round.
func Ring(i, n int) fixed.Angle { return fixed.Turn * fixed.Angle(i) / fixed.Angle(n) }
