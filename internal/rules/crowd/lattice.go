package crowd

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A lattice is the places where a box of one size can stand. Each node is a block
// of the fewest tiles that hold the box, in line with the oldest map. A border of
// blocked nodes lies round it, so that every other node has all its neighbours.
type lattice struct {
	terrain     wire.Terrain
	field, size fixed.Vec
	tile, block fixed.Vec
	origin      fixed.Vec // the centre of node 0
	per         fixed.Vec // 2^52 over a tile
	// safe is a step that meets no wall from a roomy node.
	safe          fixed.Length
	columns, rows int
	room          []room
	// layout is the maps as they lie from the origin. What is known of the nodes holds while it does.
	layout wire.Terrain
}

// A room is what is known of the space at a node. It is found when first asked for.
type room uint8

const (
	unknown room = iota
	blocked
	fits  // and nothing is known of its neighbours
	tight // it fits, but not at every neighbour
	roomy
)

// maxNodes bounds a lattice's memory. In a field of more tiles, each node stands for several.
const maxNodes = 1 << 20

// slack is how far a block may overlap a map and still fit, since maps that join overlap by a hair.
const slack = fixed.Pixel / 4

// lay fits the lattice to the terrain of this tick, and reports whether its nodes have changed.
func (l *lattice) lay(terrain wire.Terrain, field, size fixed.Vec) (changed bool) {
	first := terrain[0]
	tile := fixed.Vec{X: split(first.Tile.X, size.X), Y: split(first.Tile.Y, size.Y)}
	for (field.X/tile.X+3)*(field.Y/tile.Y+3) > maxNodes {
		tile = tile.Add(tile)
	}
	l.terrain, l.field, l.size, l.tile = terrain, field, size, tile
	l.block = fixed.Vec{X: (size.X + tile.X - 1) / tile.X * tile.X, Y: (size.Y + tile.Y - 1) / tile.Y * tile.Y}
	l.per = fixed.Vec{X: 1 << 52 / tile.X, Y: 1 << 52 / tile.Y}
	// Node 1, 1 begins with the tile that holds the field's corner.
	corner := fixed.Vec{X: (first.Pos.X%tile.X - tile.X) % tile.X, Y: (first.Pos.Y%tile.Y - tile.Y) % tile.Y}
	l.origin = corner.Sub(tile).Add(l.block.Half())
	l.columns, l.rows = int(field.X/tile.X)+4, int(field.Y/tile.Y)+4
	l.safe = min(tile.X, tile.Y)/2 - 2*slack
	for _, g := range terrain {
		l.safe -= max(g.Step.X, -g.Step.X, g.Step.Y, -g.Step.Y)
	}

	fromOrigin := func(g wire.PlacedGrid) wire.PlacedGrid {
		return wire.PlacedGrid{Grid: g.Grid, Pos: g.Pos.Sub(l.origin), Step: g.Step}
	}
	if slices.EqualFunc(terrain, l.layout, func(g, was wire.PlacedGrid) bool { return fromOrigin(g) == was }) {
		return false
	}
	l.layout, l.room = l.layout[:0], resize(l.room, l.columns*l.rows)
	for _, g := range terrain {
		l.layout = append(l.layout, fromOrigin(g))
	}
	clear(l.room)
	return true
}

// split halves the side of a large tile, so that a crowd does not file through the middles of tiles.
func split(tile, size fixed.Length) fixed.Length {
	for tile%2 == 0 && tile/2 >= max(size, 48*fixed.Pixel) {
		tile /= 2
	}
	return tile
}

// node returns the one nearest to a centre, and whether that is off the lattice.
func (l *lattice) node(center fixed.Vec) (column, row int, off bool) {
	at := center.Sub(l.origin).Add(l.tile.Half())
	c, r := int(at.X>>10*l.per.X>>42), int(at.Y>>10*l.per.Y>>42)
	column, row = min(max(c, 1), l.columns-2), min(max(r, 1), l.rows-2)
	return column, row, column != c || row != r
}

func (l *lattice) center(column, row int) fixed.Vec {
	return l.origin.Add(fixed.Vec{X: l.tile.X * fixed.Length(column), Y: l.tile.Y * fixed.Length(row)})
}

// open reports whether the box fits at a node.
func (l *lattice) open(node int) bool {
	if l.room[node] == unknown {
		l.measure(node)
	}
	return l.room[node] != blocked
}

func (l *lattice) measure(node int) {
	column, row := node%l.columns, node/l.columns
	pos, moves := l.center(column, row).Sub(l.block.Half()), l.terrain[0].Step
	// A block that the field's edge cuts must still hold the box, unless it is scrolling past.
	narrow := func(from, block, field, size, moves fixed.Length) bool {
		return moves == 0 && min(from+block, field)-max(from, 0) < size
	}
	l.room[node] = fits
	if column == 0 || row == 0 || column == l.columns-1 || row == l.rows-1 ||
		narrow(pos.X, l.block.X, l.field.X, l.size.X, moves.X) || narrow(pos.Y, l.block.Y, l.field.Y, l.size.Y, moves.Y) ||
		l.terrain.Blocks(pos.Add(fixed.Vec{X: slack, Y: slack}), l.block.Sub(fixed.Vec{X: 2 * slack, Y: 2 * slack})) {
		l.room[node] = blocked
	}
}

// isRoomy reports whether the box fits at a node and at all its neighbours.
func (l *lattice) isRoomy(node int) bool {
	if l.room[node] < tight && l.open(node) {
		l.room[node] = roomy
		for _, n := range [...]int{node - l.columns, node, node + l.columns} {
			if !l.open(n-1) || !l.open(n) || !l.open(n+1) {
				l.room[node] = tight
			}
		}
	}
	return l.room[node] == roomy
}
