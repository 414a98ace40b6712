// Package crowd has the two grids that move many enemies at once: one keeps them
// apart, and one leads them round walls. The time that each takes grows only as
// fast as the crowd, and the order in which members are given decides nothing.
package crowd

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
)

// coarse turns a length into a grid's own unit of about 1/18 px, so that a place fits in 32 bits.
const coarse = 15

// perCellLimit is the most members of one cell that others are kept from. More
// than that stand on top of one another, and the oldest speak for all.
const perCellLimit = 6

// A Grid holds the members that keep one spacing, in square cells of that side.
// It wraps round, so it needs no bounds and its size follows the crowd's.
type Grid struct {
	Spacing fixed.Length

	members []kernel.Member
	ids     []uint32
	cells   kernel.Crowd
	listed  []uint32 // the members, by cell
	// felt is what each member feels in all, and more what it feels of one other grid.
	felt, more []kernel.Pressure
}

// Reset empties the grid.
func (g *Grid) Reset() { g.members, g.ids = g.members[:0], g.ids[:0] }

// Len returns the number of members.
func (g *Grid) Len() int { return len(g.members) }

// Add adds a member that has so far to go. It gives way to those that have less.
func (g *Grid) Add(id uint32, center fixed.Vec, far fixed.Length) {
	g.members = append(g.members, kernel.Member{X: int32(center.X >> coarse), Y: int32(center.Y >> coarse), Far: int32(far >> coarse)})
	g.ids = append(g.ids, id)
}

// locate sets the cells that some members have in this grid.
func (g *Grid) locate(members []kernel.Member) {
	per, width, last := 1<<32/int64(g.Spacing>>coarse), g.cells.Width, uint32(len(g.cells.Starts)-4)
	for i := range members {
		m := &members[i]
		m.Cell = (uint32(int64(m.Y)*per>>32)*width + uint32(int64(m.X)*per>>32)) & last
	}
}

// Build sorts the members into their cells, and finds what each feels of the others.
func (g *Grid) Build() {
	g.felt = resize(g.felt, len(g.members))
	if g.Spacing == 0 || len(g.members) == 0 {
		clear(g.felt)
		return
	}
	order, c := max(bits.Len(uint(len(g.members))), 6), &g.cells
	c.Width, c.Starts = 1<<((order+1)/2), resize(c.Starts, 1<<order+3)
	g.locate(g.members)
	g.sort()
	n := len(g.listed)
	c.X, c.Y, c.Far = resize(c.X, n+kernel.Lanes)[:n], resize(c.Y, n+kernel.Lanes)[:n], resize(c.Far, n+kernel.Lanes)[:n]
	for i, member := range g.listed {
		m := &g.members[member]
		c.X[i], c.Y[i], c.Far[i] = m.X, m.Y, m.Far
	}
	c.Press(g.felt, g.members, int32(g.Spacing>>coarse))
}

// sort lists the members by cell. Since the cells wrap, the list begins with a
// copy of the last cell, and ends with one of the first.
func (g *Grid) sort() {
	starts := g.cells.Starts
	last, most := len(starts)-3, uint32(0)
	clear(starts)
	for i := range g.members {
		starts[g.members[i].Cell+1]++
	}
	first, final := starts[1], starts[last]
	starts[0], starts[last+1] = final, first
	var end uint32
	for i, count := range starts {
		end += count
		starts[i], most = end, max(most, count)
	}
	listed := resize(g.listed, int(end))
	for i := range g.members {
		at := &starts[g.members[i].Cell+1]
		*at--
		listed[*at] = uint32(i)
	}
	starts[0], starts[last+1] = 0, end-first
	copy(listed[:final], listed[starts[last]:])
	copy(listed[end-first:], listed[starts[1]:])
	if g.listed = listed; most > perCellLimit {
		g.thin()
	}
}

// thin leaves only the oldest in each cell that is over the limit.
func (g *Grid) thin() {
	starts, kept := g.cells.Starts, uint32(0)
	for i := range len(starts) - 1 {
		members := g.listed[starts[i]:starts[i+1]]
		if len(members) > perCellLimit {
			slices.SortFunc(members, func(a, b uint32) int { return cmp.Compare(int32(g.ids[a]-g.ids[b]), 0) })
			members = members[:perCellLimit]
		}
		starts[i] = kept
		for _, m := range members {
			g.listed[kept] = m
			kept++
		}
	}
	starts[len(starts)-1], g.listed = kept, g.listed[:kept]
}

// MakeWay has the members also keep from those of a grid with a wider spacing, by
// the mean of the two. Both have been built.
func (g *Grid) MakeWay(wider *Grid) {
	if g.Spacing == 0 || wider.Len() == 0 {
		return
	}
	g.more = resize(g.more, len(g.members))
	wider.locate(g.members)
	wider.cells.Press(g.more, g.members, int32((g.Spacing+wider.Spacing)/2>>coarse))
	for i, p := range g.more {
		f := &g.felt[i]
		f.X, f.Y, f.Same, f.Ahead = f.X+p.X, f.Y+p.Y, f.Same+p.Same, max(f.Ahead, p.Ahead)
	}
}

// Felt returns the sum of the others' overlaps with a member, each pointing away
// from the other, and the deepest overlap in the way that it is going.
func (g *Grid) Felt(member int) (away fixed.Vec, ahead fixed.Length) {
	f := &g.felt[member]
	away = fixed.Vec{X: fixed.Length(f.X) << coarse, Y: fixed.Length(f.Y) << coarse}
	if f.Same > 1 { // no line leads away from one on the very same spot, so each takes a way of its own
		way := int32(g.ids[member] * 0x9e3779b1)
		away = away.Add(fixed.Vec{X: g.Spacing * fixed.Length(way>>16) >> 16, Y: g.Spacing * fixed.Length(int16(way)) >> 16})
	}
	return away, fixed.Length(f.Ahead) << coarse
}

// resize returns s with the length n.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
