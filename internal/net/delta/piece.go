package delta

import (
	"math"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
)

// A piece is an encoded range of the log, shared by all who need the same.
type piece struct {
	proto.Piece
	base, from, to uint32
	limit          uint32 // the position that it was to reach
	room           int    // the bytes that its changes and events could take; 0 if it is not shared
	size           int    // the bytes that they do take
}

// piece encodes the log after from, towards limit, as far as room bytes go,
// for a client that was complete at base.
func (c *encoder) piece(base, from, limit uint32, room int) *piece {
	for _, p := range c.pieces {
		if p.room > 0 && p.base == base && p.from == from && p.limit == limit && (p.room == room || p.to == limit && p.size <= room) {
			return p
		}
	}
	var to uint32
	size := c.fill(base, room, func(most int) (weight int) {
		to, weight = c.collect(base, from, limit, most)
		return weight
	})
	c.delta.Span = to - from
	p := c.encode(true)
	p.base, p.from, p.to, p.limit, p.room, p.size = base, from, to, limit, room, size
	return p
}

// fill makes as large a delta as fits in room bytes, and returns its size. What
// a row costs depends on its neighbours, so it tries a weight and then corrects
// it. gather must begin a delta of about the weight given, and of one entry at least.
func (c *encoder) fill(base uint32, room int, gather func(most int) int) int {
	most := math.MaxInt
	if room <= pieceRoom {
		most = 4 * room
	}
	guessed := c.fit > 0 && room <= pieceRoom
	if guessed {
		most = min(most, c.fit*room/pieceRoom)
	}
	for {
		c.tight = most == 1
		weight := gather(most)
		size := c.finish(base, false)
		switch {
		case size > room && most > 1:
			most, guessed = max(min(weight, most)*room/size*31/32, 1), false
			c.fit = most * pieceRoom / room
		case guessed && weight >= most && size < room*7/8:
			most, guessed, c.fit = 4*room, false, 0
		default:
			return size
		}
	}
}

// collect begins a delta with the log after from, up to limit or to about the
// weight most. It returns the position and the weight that it reached.
func (c *encoder) collect(base, from, limit uint32, most int) (to uint32, weight int) {
	c.begin(from)
	for to = from; to != limit && weight < most; to++ {
		switch e := *c.log.at(to + 1); {
		case e.slot >= 0:
			if s := &c.slots[e.slot]; s.version == to+1 && s.ID == e.id { // or a later entry has replaced it
				weight += c.add(e.slot, base)
			}
		case e.slot == entryRemoval:
			c.removed = append(c.removed, e.id)
			weight += weightRemoval
		case e.slot == entryEvent:
			c.addEvent(to+1-from, c.events.at(e.id))
			weight += weightEvent
		}
	}
	return to, weight
}

// reopen makes a range's piece the delta again, so that moves can be added, and returns its size.
func (c *encoder) reopen(p *piece) int {
	c.tight = false
	c.collect(p.base, p.from, p.to, math.MaxInt)
	c.delta.Span = p.to - p.from
	return c.finish(p.base, false)
}

// addMoves adds to the delta a section with as many of the first due moves as fit
// in room bytes, and returns their count and its size. It leaves them in the
// queue's moves, and their indexes into due in the lower halves of its keys.
func (c *encoder) addMoves(number uint32, due []dueMove, room int) (n, size int) {
	const header = 29 // bytes, as a rule
	q, start := &c.queue, len(c.delta.Changes)
	for n = len(due); ; n-- {
		n = min(n, max(int(float32((room-header)*bitsPerNumber)/max(c.moveBits, 24)), 1))
		q.keys, q.moves = q.keys[:0], q.moves[:0]
		for i, d := range due[:n] {
			q.keys = append(q.keys, uint64(c.crowd.items[d.index].id)<<32|uint64(i))
		}
		q.keys, q.spare = sortByID(q.keys, q.spare)
		for _, key := range q.keys {
			if d := due[uint32(key)]; d.lasting {
				q.moves = append(q.moves, c.crowd.items[d.index].lastingMove())
			} else {
				q.moves = append(q.moves, c.crowd.items[d.index].move(c.elapsed))
			}
		}
		c.delta.Changes = appendMoves(c.delta.Changes[:start], number, q.moves)
		size = pack.IntSize(c.delta.Changes[start:]...)
		if n > 8 { // a little more, so that the next section mostly fits at once
			c.moveBits = 1.02 * float32((size-header)*bitsPerNumber) / float32(n)
		}
		if size <= room || n == 1 {
			return n, size
		}
	}
}

// encode returns the delta as a new piece, with the checksum if that may be and is due.
func (c *encoder) encode(checksum bool) *piece {
	n := len(c.pieces)
	c.pieces = slices.Grow(c.pieces, 1)[:n+1]
	if c.pieces[n] == nil {
		c.pieces[n] = new(piece)
	}
	p, d := c.pieces[n], &c.delta
	d.Left = c.log.head - d.From - d.Span
	d.HasChecksum, d.Checksum = checksum && d.Left == 0 && c.summing, c.checksum
	c.writer.Reset()
	elements := d.Encode(&c.writer)
	*p = piece{Piece: proto.Piece{Bytes: append(p.Bytes[:0], c.writer.Bytes()...), Elements: elements}}
	return p
}
