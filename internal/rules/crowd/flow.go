package crowd

import (
	"math"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Flow is a flow field: for a box of one size, the way from every place to the
// goal that is nearest round the walls. It spreads from the goals only as far as
// it is asked about, and is kept until a goal or a map has moved by a tile. What it
// answers follows from the arguments of Reset alone, so it need not be saved.
type Flow struct {
	lattice
	goals []fixed.Vec
	seeds []int // the node of each goal, or 0
	ways  []way
	// queues hold the nodes to spread from, by cost. All below spread are settled.
	queues  [8][]int32
	spread  int32
	waiting int
}

// A way is what is known of the way from a node.
type way struct {
	cost int32 // from 1, or 0 if it has not been reached
	goal uint8
	// direct says that nothing stands between it and its goal.
	direct bool
	// x and y point downhill, once they have been asked for.
	x, y int8
}

// The costs of a step to a neighbour, whose ratio is nearly the root of 2.
const straight, diagonal = 5, 7

// Reset readies the flow for a tick. There may be no terrain. There are up to 256 goals, and Step needs one.
func (f *Flow) Reset(terrain wire.Terrain, field, size fixed.Vec, goals []fixed.Vec) {
	f.goals, f.terrain = goals, terrain
	if len(terrain) == 0 {
		return
	}
	changed := f.lay(terrain, field, size) || len(goals) != len(f.seeds)
	f.seeds = slices.Grow(f.seeds[:0], len(goals))[:len(goals)]
	for i, goal := range goals {
		seed := f.seed(goal)
		changed, f.seeds[i] = changed || seed != f.seeds[i], seed
	}
	if !changed {
		return
	}
	f.ways, f.spread, f.waiting = resize(f.ways, len(f.room)), 1, 0
	clear(f.ways)
	for i := range f.queues {
		f.queues[i] = f.queues[i][:0]
	}
	for i, seed := range f.seeds {
		if seed != 0 {
			f.reach(seed, 1, uint8(i))
		}
	}
}

// seed returns the open node nearest to a goal, which may be in a nook too small for the box.
func (f *Flow) seed(goal fixed.Vec) (best int) {
	column, row, _ := f.node(goal)
	var least fixed.Vec
	for ring := 0; best == 0 && ring <= 8; ring++ {
		for r := max(row-ring, 0); r <= min(row+ring, f.rows-1); r++ {
			for c := max(column-ring, 0); c <= min(column+ring, f.columns-1); c++ {
				if off := f.center(c, r).Sub(goal); f.open(r*f.columns+c) && (best == 0 || off.Shorter(least)) {
					best, least = r*f.columns+c, off
				}
			}
		}
	}
	return best
}

func (f *Flow) reach(node int, cost int32, goal uint8) {
	if w := &f.ways[node]; w.cost == 0 || cost < w.cost {
		w.cost, w.goal = cost, goal
		f.queues[cost&7] = append(f.queues[cost&7], int32(node))
		f.waiting++
	}
}

// settle spreads until the way from an open node is known, and reports whether there is one.
func (f *Flow) settle(node int) bool {
	for w := &f.ways[node]; (w.cost == 0 || w.cost >= f.spread) && f.waiting > 0; f.spread++ {
		queue := &f.queues[f.spread&7]
		for _, n := range *queue {
			if f.ways[n].cost == f.spread {
				f.spreadFrom(int(n))
			}
		}
		f.waiting, *queue = f.waiting-len(*queue), (*queue)[:0]
	}
	return f.ways[node].cost != 0
}

func (f *Flow) spreadFrom(node int) {
	w := &f.ways[node]
	w.direct = f.sees(node, w.goal)
	roomy := f.isRoomy(node)
	for _, across := range [...]int{-1, 1} {
		beside, above := roomy || f.open(node+across), node+across*f.columns
		if roomy || f.open(above) {
			f.reach(above, w.cost+straight, w.goal)
		}
		if !beside {
			continue
		}
		f.reach(node+across, w.cost+straight, w.goal)
		for _, down := range [...]int{node - f.columns, node + f.columns} {
			if roomy || f.open(down) && f.open(down+across) { // no corner is cut
				f.reach(down+across, w.cost+diagonal, w.goal)
			}
		}
	}
}

// sees reports whether the nodes that a line to a goal may cross next all see it too.
func (f *Flow) sees(node int, goal uint8) bool {
	seed := f.seeds[goal]
	dx, dy := seed%f.columns-node%f.columns, seed/f.columns-node/f.columns
	x, y := min(max(dx, -1), 1), min(max(dy, -1), 1)*f.columns
	major, minor := x, y
	if dy*dy > dx*dx {
		major, minor = y, x
	}
	direct := func(n int) bool { return f.ways[n].direct && f.ways[n].goal == goal }
	return node == seed || direct(node+major) && direct(node+major+minor) && f.open(node+minor)
}

// Reaches reports whether a box with its centre at a place has a way to a goal.
func (f *Flow) Reaches(center fixed.Vec) bool {
	if len(f.terrain) == 0 {
		return true
	}
	column, row, _ := f.node(center)
	return f.open(row*f.columns+column) && f.settle(row*f.columns+column)
}

// Step returns a step of up to a length from a centre towards the goal, and about
// how far that is. With no way to any, it is straight towards the nearest.
func (f *Flow) Step(center fixed.Vec, length fixed.Length) (step fixed.Vec, far fixed.Length) {
	if len(f.terrain) == 0 {
		return towards(f.nearest(center), length)
	}
	column, row, off := f.node(center)
	node := row*f.columns + column
	w := &f.ways[node]
	if w.cost == 0 || w.cost >= f.spread {
		if !f.open(node) || !f.settle(node) {
			return f.escape(center, column, row, length)
		}
	}
	if w.cost == 1 {
		return lineUp(f.goals[w.goal].Sub(center), length)
	}
	if w.direct && !off && f.isRoomy(node) {
		return towards(f.goals[w.goal].Sub(center), length)
	}
	if w.x == 0 && w.y == 0 {
		w.x, w.y = f.downhill(node)
	}
	left := fixed.Length(w.cost-1) * f.tile.X / straight
	if off || !f.isRoomy(node) { // through the middle of the next node, or it could catch on a corner
		next := f.lowest(node)
		step, far = lineUp(f.center(next%f.columns, next/f.columns).Sub(center), length)
		return step, far + fixed.Length(f.ways[next].cost-1)*f.tile.X/straight
	}
	x, y, from := fixed.Length(w.x), fixed.Length(w.y), center.Sub(f.center(column, row))
	return fixed.Vec{X: x * length / unit, Y: y * length / unit}, left - (from.X*x+from.Y*y)/unit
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

// lowest returns the neighbour through which the way from a settled node leads.
func (f *Flow) lowest(node int) int {
	cost := f.ways[node].cost
	for _, x := range [...]int{-1, 1} {
		for _, y := range [...]int{-f.columns, f.columns} {
			if f.cost(node+x+y) == cost-diagonal && f.open(node+x) && f.open(node+y) {
				return node + x + y
			}
		}
	}
	for _, by := range [...]int{-1, 1, -f.columns, f.columns} {
		if f.cost(node+by) == cost-straight {
			return node + by
		}
	}
	return node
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

// towards returns up to a length of a line, and the whole line's length. A square
// root of a whole number is the same on every CPU.
func towards(line fixed.Vec, length fixed.Length) (step fixed.Vec, all fixed.Length) {
	x, y := line.X/(1<<coarse), line.Y/(1<<coarse)
	root := fixed.Length(math.Sqrt(float64(x*x + y*y)))
	if root<<coarse <= length {
		return line, root << coarse
	}
	share := length << 24 / root
	return fixed.Vec{X: x * share / (1 << 24), Y: y * share / (1 << 24)}, root << coarse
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

// Slide is wire.Terrain.Slide, and is quicker for a box of the flow's size that is far from walls.
func (f *Flow) Slide(pos, size, step fixed.Vec) fixed.Vec {
	if len(f.terrain) == 0 {
		return pos.Add(step)
	}
	if max(step.X, -step.X, step.Y, -step.Y) < f.safe && size == f.size {
		if column, row, off := f.node(pos.Add(f.size.Half())); !off && f.isRoomy(row*f.columns+column) {
			return pos.Add(step)
		}
	}
	return f.terrain.Slide(pos, size, step)
}
