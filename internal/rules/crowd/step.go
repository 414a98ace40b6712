package crowd

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A Wish is the step that a chaser wants to take.
type Wish struct {
	Step fixed.Vec
	// Roomy says that no wall is near: see Spares.
	Roomy bool
}

// Step sets the wish of a box with a centre: a step of up to a length towards the
// goal or, with no way to any, straight at the nearest. It returns about how far that is.
func (f *Flow) Step(wish *Wish, center fixed.Vec, length fixed.Length) (far fixed.Length) {
	if len(f.terrain) == 0 {
		wish.Step, far = towards(f.nearest(center), length)
		return far
	}
	column, row, off := f.node(center)
	w := &f.ways[row*f.columns+column]
	wish.Roomy = !off && (w.known || f.learn(row*f.columns+column))
	switch {
	case !wish.Roomy:
		wish.Step, far = f.squeeze(center, column, row, length)
	case w.direct:
		wish.Step, far = towards(f.goals[w.goal].Sub(center), length)
	default:
		x, y, from := fixed.Length(w.x), fixed.Length(w.y), center.Sub(f.center(column, row))
		wish.Step, far = fixed.Vec{X: x * length / unit, Y: y * length / unit}, f.left(w)-(from.X*x+from.Y*y)/unit
	}
	return far
}

// left returns about how far a way is.
func (f *Flow) left(w *way) fixed.Length { return fixed.Length(w.cost-1) * f.tile.X / straight }

// learn reports whether a node is roomy and has a way, and if so notes that.
func (f *Flow) learn(node int) bool {
	w := &f.ways[node]
	if w.known = f.isRoomy(node) && f.settle(node); w.known {
		w.x, w.y = f.downhill(node)
	}
	return w.known
}

// squeeze leads near walls: through the middle of the next node, or the box could catch on a corner.
func (f *Flow) squeeze(center fixed.Vec, column, row int, length fixed.Length) (step fixed.Vec, far fixed.Length) {
	node := row*f.columns + column
	w := &f.ways[node]
	if w.next == 0 {
		if !f.open(node) || !f.settle(node) {
			return f.escape(center, column, row, length)
		}
		x, y := f.lowest(node)
		w.next = uint8(5 + x + 3*y)
	}
	if w.cost == 1 {
		return lineUp(f.goals[w.goal].Sub(center), length)
	}
	x, y := int(w.next-1)%3-1, int(w.next-1)/3-1
	step, far = lineUp(f.center(column+x, row+y).Sub(center), length)
	return step, far + f.left(&f.ways[node+y*f.columns+x])
}

// unit is the length of a way's x and y.
const unit = 64

// downhill returns the direction in which the cost falls fastest.
func (f *Flow) downhill(node int) (x, y int8) {
	fall := func(by int) fixed.Length {
		cost := f.ways[node].cost
		less, more := cost-min(f.cost(node-by), cost), cost-min(f.cost(node+by), cost)
		if less > more {
			return -fixed.Length(less) * fixed.Pixel * unit
		}
		return fixed.Length(more) * fixed.Pixel * unit
	}
	way, _ := towards(fixed.Vec{X: fall(1), Y: fall(f.columns)}, unit)
	return int8(way.X), int8(way.Y)
}

// cost is exact for a node that costs less than one which is settled.
func (f *Flow) cost(node int) int32 {
	if f.ways[node].cost == 0 {
		return math.MaxInt32
	}
	return f.ways[node].cost
}

// lowest returns which neighbour the way from a settled node leads through.
func (f *Flow) lowest(node int) (x, y int) {
	cost := f.ways[node].cost
	for _, by := range [...][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		if x, y := by[0], by[1]*f.columns; f.cost(node+x+y) == cost-diagonal && f.open(node+x) && f.open(node+y) {
			return by[0], by[1]
		}
	}
	for _, by := range [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		if f.cost(node+by[0]+by[1]*f.columns) == cost-straight {
			return by[0], by[1]
		}
	}
	return 0, 0
}

// escape leads from a node that has no way: to the nearest neighbour with one, if the node is blocked.
func (f *Flow) escape(center fixed.Vec, column, row int, length fixed.Length) (step fixed.Vec, far fixed.Length) {
	way, found := f.nearest(center), false
	for r := row - 1; r <= row+1 && !f.open(row*f.columns+column); r++ {
		for c := column - 1; c <= column+1; c++ {
			if to := f.center(c, r).Sub(center); f.open(r*f.columns+c) && f.settle(r*f.columns+c) && (!found || to.Shorter(way)) {
				way, found = to, true
			}
		}
	}
	step, _ = lineUp(way, length)
	_, far = towards(f.nearest(center), 0)
	return step, far
}

// nearest returns the line from a centre to the nearest goal.
func (f *Flow) nearest(center fixed.Vec) fixed.Vec {
	best := f.goals[0].Sub(center)
	for _, goal := range f.goals[1:] {
		if line := goal.Sub(center); line.Shorter(best) {
			best = line
		}
	}
	return best
}

// towards returns up to a length of a line, and the whole line's length. Its floats
// are rounded after every operation, so they are the same on every CPU.
func towards(line fixed.Vec, length fixed.Length) (step fixed.Vec, all fixed.Length) {
	x, y := float64(line.X), float64(line.Y)
	root := math.Sqrt(float64(x*x) + float64(y*y))
	if all = fixed.Length(root); all <= length {
		return line, all
	}
	share := float64(length) / root
	return fixed.Vec{X: fixed.Length(x * share), Y: fixed.Length(y * share)}, all
}

// lineUp is towards, but ends a small offset at once, so that a box enters a gap of exactly its width.
func lineUp(line fixed.Vec, length fixed.Length) (step fixed.Vec, all fixed.Length) {
	step, all = towards(line, length)
	if max(line.X, -line.X) <= max(length/2, fixed.Pixel/2) {
		step.X = line.X
	}
	if max(line.Y, -line.Y) <= max(length/2, fixed.Pixel/2) {
		step.Y = line.Y
	}
	return step, all
}

// Spares reports whether a box that wished from a roomy place is sure to meet no wall in a step.
func (f *Flow) Spares(size, step fixed.Vec) bool {
	return max(step.X, -step.X, step.Y, -step.Y) < f.safe && size == f.size
}
