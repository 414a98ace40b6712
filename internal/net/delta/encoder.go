package delta

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// An encoder writes a publisher's deltas.
type encoder struct {
	*Publisher
	pieces []*piece // this round's, then spare ones up to its capacity
	fit    int      // the weight that last filled a datagram, or 0
	tight  bool     // one trajectory's turns have proved too long for the room
	writer pack.Writer
	delta  proto.Delta

	// What the delta being written holds.
	lineKeys   []uint64 // id<<32 | slot
	removed    []uint32
	numbers    []uint32 // of turns
	births     []*packed
	changes    []*packed
	shuffled   []int64
	spareKeys  []uint64
	moves      []move
	looks      []uint32 // the numbers of turns that are left out
	lookers    []uint32 // the ids of the bullets whose last turn is among those
	targetRows []packed
	rowList    []*packed

	// moveBits is what a move took in the last large section, or 0.
	moveBits float32
}

// forget drops the pieces, which the log has outgrown.
func (c *encoder) forget() { c.pieces = c.pieces[:0] }

// begin starts a delta with nothing in it.
func (c *encoder) begin(from uint32) {
	c.delta = proto.Delta{From: from, Changes: c.delta.Changes[:0], Events: c.delta.Events[:0]}
	c.lineKeys, c.removed, c.numbers = c.lineKeys[:0], c.removed[:0], c.numbers[:0]
	c.births, c.changes, c.looks, c.lookers = c.births[:0], c.changes[:0], c.looks[:0], c.lookers[:0]
}

// The least that each sort of entry is likely to take, in quarters of a byte.
const (
	weightLine       = 20
	weightTrajectory = 1
	weightRemoval    = 2
	weightEvent      = 24
)

// add puts an entity in the delta, for a client that was complete at base, and
// returns its weight.
func (c *encoder) add(slot int32, base uint32) int {
	s := &c.slots[slot]
	if s.line != 0 {
		c.lineKeys = append(c.lineKeys, uint64(s.ID)<<32|uint64(slot))
		return weightLine
	}
	f := &c.trajectories[slot]
	start, kept := len(c.numbers), false
	if !c.tight {
		c.numbers, kept = c.history(c.numbers, f, base)
	}
	if !kept {
		c.births = append(c.births, &f.packed)
	} else if c.targets != nil {
		c.setLooksAside(f, start)
	}
	return weightTrajectory
}

// finish writes the delta's changes, and returns the bytes that they and its events take.
func (c *encoder) finish(base uint32, whole bool) int {
	out := c.appendLines(c.delta.Changes, base, whole)
	out = appendIDSection(out, sectionRemovals, c.removed)
	if len(c.numbers)+len(c.looks)+len(c.births) > 0 {
		out = c.appendBullets(out)
	}
	c.delta.Changes = out
	size := pack.IntSize(out...)
	for i := range c.delta.Events {
		size += 1 + pack.IntSize(c.delta.Events[i].Elements()...)
	}
	return size
}

// appendBullets appends the sections about trajectories, in the order in which a client needs them.
func (c *encoder) appendBullets(out []int64) []int64 {
	out = c.appendTargets(out)

	slices.SortFunc(c.numbers, func(a, b uint32) int { return int(int32(a - b)) })
	for _, n := range c.numbers {
		if t := c.turns.at(n); t.birth {
			c.births = append(c.births, &t.packed)
		} else {
			c.changes = append(c.changes, &t.packed)
		}
	}
	out = c.appendSection(out, sectionTrajectories, c.births)
	out = c.appendSection(out, sectionChanges, c.changes)
	return appendIDSection(out, sectionLooks, c.lookers)
}

// appendLines goes by id, which makes most id steps one byte.
func (c *encoder) appendLines(out []int64, base uint32, whole bool) []int64 {
	c.lineKeys, c.spareKeys = sortByID(c.lineKeys, c.spareKeys)
	c.moves = c.moves[:0]
	var previous uint32
	for _, key := range c.lineKeys {
		id, slot := uint32(key>>32), uint32(key)
		s := c.lines.at(c.slots[slot].line)
		x := c.extras.at(s.extras)
		f, more := s.since(base, x)
		if whole {
			f, more = s.whole(x)
		}
		if s.mover != 0 {
			if f&fieldX != 0 {
				c.moves = append(c.moves, c.crowd.at(s.mover).move(c.elapsed))
			}
			if f &^= fieldsOfMove; f == 0 && more == 0 {
				continue
			}
		}
		out, previous = append(out, int64(int32(id-previous))), id
		out = s.appendChange(out, f, x.all(), more, c.tick)
	}
	if len(c.moves) > 0 {
		out = appendMoves(out, 0, c.moves)
	}
	return out
}

// appendSection writes rows as they came, or if it is shorter with their likes:
// several guns may have taken turns.
func (c *encoder) appendSection(out []int64, head int64, rows []*packed) []int64 {
	if len(rows) == 0 {
		return out
	}
	start := len(out) + 2
	out = c.patterns.appendRows(append(out, 0, head), rows, c.tick)
	if size := pack.IntSize(out[start:]...); size > 5*len(rows)/2+48 {
		slices.SortFunc(rows, c.patterns.alike)
		c.shuffled = c.patterns.appendRows(c.shuffled[:0], rows, c.tick)
		if pack.IntSize(c.shuffled...) < size {
			out = append(out[:start], c.shuffled...)
		}
	}
	out[start-2] = int64(len(out) - start)
	return out
}

// alike orders rows so that those of one gun are together, and a trajectory's changes in order.
func (ps *patterns) alike(a, b *packed) int {
	x, y := &ps.at(a.pattern).trajectory, &ps.at(b.pattern).trajectory
	for _, gap := range [...]int64{x[colSerial] - y[colSerial], x[colKind] - y[colKind], x[colLook] - y[colLook], int64(a.pos.X - b.pos.X), int64(a.pos.Y - b.pos.Y)} {
		if gap != 0 {
			return cmp.Compare(gap, 0)
		}
	}
	for _, column := range [...]int{colSpeed, colTurnFor, colAccel, colLimit} {
		if x[column] != y[column] {
			return cmp.Compare(x[column], y[column])
		}
	}
	// Rings often turn left and right by turns.
	return cmp.Or(cmp.Compare(a.tick, b.tick), cmp.Compare(x[colTurn]>>63, y[colTurn]>>63), cmp.Compare(a.id, b.id))
}

func (c *encoder) addEvent(offset uint32, e *wire.Event) {
	whole := func(l fixed.Length) int64 {
		return int64(min(max(round(l, fixed.Pixel), math.MinInt32), math.MaxInt32))
	}
	c.delta.Events = append(c.delta.Events, proto.Event{
		proto.EventOffset: int64(offset),
		proto.EventName:   int64(slices.Index(c.catalogue.Events, e.Name)),
		proto.EventAge:    int64(c.tick - e.Tick),
		proto.EventValue:  int64(e.Value),
		proto.EventPlayer: int64(e.Player),
		proto.EventKind:   int64(e.Kind),
		proto.EventX:      whole(e.Pos.X),
		proto.EventY:      whole(e.Pos.Y),
		proto.EventEntity: int64(e.Entity),
	})
}

// maxStateEvents keeps a state well within proto.MaxServerMessage.
const maxStateEvents = 100_000

// state returns every record, and the events after from that the log still has.
func (p *Publisher) state(from uint32) proto.Delta {
	if proto.After(p.log.tail, from) {
		from = p.log.tail
	}
	if p.log.head-from > maxStateEvents {
		from = p.log.head - maxStateEvents
	}
	c := encoder{Publisher: p} // whose memory is not worth keeping
	c.delta.From, c.delta.Span = from, p.log.head-from
	for i := range p.slots {
		switch s := &p.slots[i]; {
		case s.ID == 0:
		case s.line == 0:
			c.births = append(c.births, &p.trajectories[i].packed)
		default:
			c.add(int32(i), from)
		}
	}
	slices.SortFunc(c.births, func(a, b *packed) int { return cmp.Compare(a.id, b.id) })
	for n := from + 1; n != p.log.head+1; n++ {
		if e := p.log.at(n); e.slot == entryEvent {
			c.addEvent(n-from, p.events.at(e.id))
		}
	}
	c.finish(from, true)
	return c.delta
}
