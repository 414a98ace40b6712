package delta

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
)

const (
	// Distances are counted in cells of about 14 pixels.
	cellShift = 23
	nearShip  = int64(400 * fixed.Pixel >> cellShift)
	largeKind = 160 * fixed.Pixel // the corner of a larger box says little of how near it is
	maxUrgent = 1024              // entities
	// goneRounds is for how many publications the removal of one of them stays urgent.
	goneRounds = 10
)

// urgent is what goes first when the state does not fit: the ships, and what is
// near them. It is worked out only in publications that need it.
type urgent struct {
	round   uint32
	near    []entry // the nearest first
	gone    []gone
	keys    []uint64
	located func(int, uint16, fixed.Vec)
}

type gone struct{ id, round uint32 }

func (u *urgent) update(p *Publisher) {
	if u.round == p.round {
		return
	}
	u.gone = slices.DeleteFunc(u.gone, func(g gone) bool { return p.round-g.round > goneRounds })
	for _, e := range u.near {
		if p.slots[e.slot].ID != e.id && p.round-u.round <= goneRounds {
			u.gone = append(u.gone, gone{e.id, p.round})
		}
	}
	u.round, u.near, u.keys = p.round, u.near[:0], u.keys[:0]

	for _, ship := range p.ships {
		u.keys = append(u.keys, uint64(ship.slot))
	}
	if u.located == nil {
		u.located = p.considerUrgent
	}
	p.source.Locate(u.located)
	slices.Sort(u.keys)
	for _, key := range u.keys[:min(len(u.keys), maxUrgent)] {
		u.near = append(u.near, entry{p.slots[uint32(key)].ID, int32(uint32(key))})
	}
}

// considerUrgent gives an entity a key, if it is published and near a ship.
func (p *Publisher) considerUrgent(slot int, kind uint16, pos fixed.Vec) {
	var distance int64
	if size := p.catalogue.Kinds[kind].Size; max(size.X, size.Y) <= largeKind {
		distance = p.cellsFromShips(pos)
	}
	if distance <= nearShip*nearShip && !p.isShip(kind) && slot < len(p.slots) && p.slots[slot].ID != 0 {
		p.urgent.keys = append(p.urgent.keys, uint64(1+distance)<<32|uint64(slot))
	}
}

// cellsFromShips returns the square of the way from pos to the nearest ship.
func (p *Publisher) cellsFromShips(pos fixed.Vec) int64 {
	least := nearShip*nearShip + 1
	for _, ship := range p.ships {
		x, y := int64(int16((pos.X-ship.centre.X)>>cellShift)), int64(int16((pos.Y-ship.centre.Y)>>cellShift))
		least = min(least, x*x+y*y)
	}
	return least
}

// urgentPiece encodes what a client lacks of the urgent entities from the
// index first on, as far as room bytes go, and returns the index reached. The
// piece covers no positions, so the log brings the same again in its turn.
func (c *encoder) urgentPiece(base uint32, covered *coverage, first, room int) (p *piece, end int) {
	u := &c.urgent
	c.fill(base, room, func(most int) (weight int) {
		c.begin(c.log.head)
		for i := len(u.gone) - 1; first == 0 && i >= 0 && weight < most/4; i-- {
			c.removed = append(c.removed, u.gone[i].id)
			weight += weightRemoval
		}
		for end = first; end < len(u.near) && weight < most; end++ {
			slot := u.near[end].slot
			if version := c.slots[slot].version; proto.After(version, base) && !covered.has(version) {
				weight += c.add(slot, base)
			}
		}
		return weight
	})
	return c.encode(false), end
}
