package crowd

import (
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
	// known says that it has been found to be settled and roomy, and that x and y point downhill.
	known bool
	x, y  int8
	// next numbers the neighbour that it leads through, from 1 to 9 in reading order, once that has been asked for.
	next uint8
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
