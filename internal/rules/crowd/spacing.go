// Package crowd has the two grids that move many enemies at once: one keeps them
// apart, and one leads them round walls. The time that each takes grows only as
// fast as the crowd, and the order in which members are given decides nothing.
package crowd

import (
	"cmp"
	"math"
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
	return Member{int32(center.X >> coarse), int32(center.Y >> coarse), int32(far >> coarse), id}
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
	// Away is the sum of their overlaps with it, each pointing away from the other.
	Away fixed.Vec
	// Ahead is the deepest overlap in the way that it is going.
	Ahead fixed.Length
}

// Press adds to each press what one of some members feels of this grid's. Their
// own spacing is no more than the grid's, and they keep the mean of the two.
func (g *Grid) Press(presses []Press, members []Member, spacing fixed.Length) {
	reach := int64((spacing + g.Spacing) / 2 >> coarse)
	scale, last := int64(len(overlaps))<<32/(reach*reach), 1<<g.order-1
	shared := int64(overlaps[0])
	if spacing == g.Spacing {
		shared *= 2 // each meets itself too
	}
	for i := range members {
		m := &members[i]
		column, row := g.cell(m)
		var s sums
		for r := row - 1; r <= row+1; r++ {
			cells := g.cells[(r&last)<<g.order:]
			if c := column & last; c > 0 && c < last {
				s = s.add(m, g.listed[cells[c-1]:cells[c+2]], scale)
				continue
			}
			for c := column - 1; c <= column+1; c++ {
				s = s.add(m, g.listed[cells[c&last]:cells[c&last+1]], scale)
			}
		}
		if s.shares >= shared { // no line leads away from one on the very same spot, so each takes a way of its own
			way := int32(m.id * 0x9e3779b1)
			s.x, s.y = s.x+int64(way>>16)*reach*whole>>16, s.y+int64(int16(way))*reach*whole>>16
		}
		p := &presses[i]
		p.Away = p.Away.Add(fixed.Vec{X: fixed.Length(s.x << coarse / whole), Y: fixed.Length(s.y << coarse / whole)})
		p.Ahead = max(p.Ahead, fixed.Length(s.ahead<<coarse/whole))
	}
}

// overlaps gives the overlap of two members as a share of their distance, by the
// square of that distance as a share of the spacing's. It spares each pair a root and a division.
var overlaps = func() (table [1024]uint16) {
	for i := range table {
		distance := int(math.Sqrt(float64((i + 1) << 30))) // where the spacing is 1<<20
		table[i] = uint16((1<<20 - distance) * whole / distance)
	}
	return table
}()

// whole is a share of one.
const whole = 2048

type sums struct{ x, y, ahead, shares int64 }

// add has no branch to mispredict: for one that is out of reach, or for m itself, it adds zeros.
func (s sums) add(m *Member, others []Member, scale int64) sums {
	x, y, far := m.x, m.y, m.far
	for i := range others {
		o := &others[i]
		dx, dy := int64(x-o.x), int64(y-o.y)
		step, _ := bits.Mul64(uint64(dx*dx+dy*dy)<<16, uint64(scale)<<16)
		share := int64(overlaps[min(step, uint64(len(overlaps)-1))])
		s.shares += share
		s.x, s.y, s.ahead = s.x+dx*share, s.y+dy*share, max(s.ahead, share*int64(far-o.far))
	}
	return s
}

// resize returns s with the length n.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
