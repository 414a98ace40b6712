// Package crowd has the two grids that move many enemies at once: one keeps them
// apart, and one leads them round walls. The time that each takes grows only as
// fast as the crowd, and the order in which members are given decides nothing.
package crowd

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// coarse turns a length into a grid's own unit of about 1/18 px, so that a place fits in 32 bits.
const coarse = 15

// A Member is one of a crowd, where it stands at the start of a tick.
type Member struct {
	x, y int32
	// far is how far it has to go. It gives way to those that have less.
	far int32
	id  uint32
}

// NewMember returns the member with an id and a centre, which has so far to go.
func NewMember(id uint32, center fixed.Vec, far fixed.Length) Member {
	// Each is taken to stand up to half a pixel from where it does, so that those on one spot can part.
	scatter := int32(id * 0x9e3779b1)
	return Member{int32(center.X>>coarse) + scatter>>28, int32(center.Y>>coarse) + scatter<<4>>28, int32(far >> coarse), id}
}

// A Grid holds the members that keep one spacing, in square cells of that side.
// It wraps round both ways, so it needs no bounds and its size follows the crowd's.
type Grid struct {
	Spacing fixed.Length
	Members []Member

	perCell int64  // 2^32 over the side of a cell
	order   uint   // the grid has 2^order cells each way
	cells   []span // row by row
	listed  []Member
	homes   []uint32 // the cell of each member
}

// A span is where a cell's members begin in the list. They end where the next cell's begin.
type span = uint32

// perCellLimit is the most members of one cell that others are kept from. More
// than that stand on top of one another, and the oldest speak for all.
const perCellLimit = 6

func (g *Grid) cell(m *Member) (column, row int) {
	return int(int64(m.x) * g.perCell >> 32), int(int64(m.y) * g.perCell >> 32)
}

// Build sorts the Members into their cells.
func (g *Grid) Build() {
	n := len(g.Members)
	g.perCell, g.order = 1<<32/int64(g.Spacing>>coarse), uint(max(bits.Len(uint(n))+2, 6)/2)
	last := 1<<g.order - 1
	g.cells, g.listed, g.homes = resize(g.cells, 1<<(2*g.order)+1), resize(g.listed, n), resize(g.homes, n)
	cells := g.cells
	clear(cells)
	var most uint32
	for i := range g.Members {
		column, row := g.cell(&g.Members[i])
		home := (row&last)<<g.order | column&last
		g.homes[i] = uint32(home)
		cells[home]++
		most = max(most, cells[home])
	}
	var end uint32
	for i, count := range cells {
		end += count
		cells[i] = end
	}
	for i, home := range g.homes {
		cells[home]--
		g.listed[cells[home]] = g.Members[i]
	}
	if most > perCellLimit {
		g.thin()
	}
}

// thin leaves only the oldest in each cell that is over the limit.
func (g *Grid) thin() {
	kept := 0
	for i := range len(g.cells) - 1 {
		members := g.listed[g.cells[i]:g.cells[i+1]]
		if len(members) > perCellLimit {
			slices.SortFunc(members, func(a, b Member) int { return cmp.Compare(int32(a.id-b.id), 0) })
			members = members[:perCellLimit]
		}
		g.cells[i] = span(kept)
		kept += copy(g.listed[kept:], members)
	}
	g.cells[len(g.cells)-1] = span(kept)
}

// A Press is what a member feels of those that are too near.
type Press struct {
	// Away is the sum of the lines from each of them to it, each times how deep they are in its spacing.
	Away fixed.Vec
	// Ahead is the most that one is in its way, from 0 to about fixed.One.
	Ahead fixed.Ratio
}

// Press adds to each press what one of some members feels of this grid's. Their
// own spacing is no more than the grid's, and they keep the mean of the two.
func (g *Grid) Press(presses []Press, members []Member, spacing fixed.Length) {
	reach := int64((spacing + g.Spacing) / 2 >> coarse)
	square, last := reach*reach, 1<<g.order-1
	toAway, toAhead := (1<<(coarse+24))/square, int64(fixed.One)<<32/square<<8/reach
	for i := range members {
		m := &members[i]
		column, row := g.cell(m)
		var s sums
		for r := row - 1; r <= row+1; r++ {
			cells := g.cells[(r&last)<<g.order:]
			if c := column & last; c > 0 && c < last {
				s = s.add(m, g.listed[cells[c-1]:cells[c+2]], square, reach)
				continue
			}
			for c := column - 1; c <= column+1; c++ {
				s = s.add(m, g.listed[cells[c&last]:cells[c&last+1]], square, reach)
			}
		}
		p := &presses[i]
		p.Away = p.Away.Add(fixed.Vec{X: fixed.Length(s.x * toAway / (1 << 24)), Y: fixed.Length(s.y * toAway / (1 << 24))})
		p.Ahead = max(p.Ahead, fixed.Ratio(s.ahead*toAhead>>40))
	}
}

type sums struct{ x, y, ahead int64 }

// add has no branch to mispredict: for one that is out of reach, or for m itself, it adds zeros.
func (s sums) add(m *Member, others []Member, square, reach int64) sums {
	x, y, far := m.x, m.y, m.far
	for i := range others {
		o := &others[i]
		dx, dy := int64(x-o.x), int64(y-o.y)
		depth := max(square-dx*dx-dy*dy, 0)
		s.x, s.y, s.ahead = s.x+dx*depth, s.y+dy*depth, max(s.ahead, depth*min(int64(far-o.far), reach))
	}
	return s
}

// resize returns s with the length n.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
