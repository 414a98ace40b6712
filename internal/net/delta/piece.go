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

// A small delta is sorted by id, which makes most id steps one byte.
const sortUpTo = 48

// A piece is an encoded range of the log, shared by all who need the same.
type piece struct {
	proto.Piece
	base, from, to uint32
	limit          uint32 // the position that it was to reach
	room           int    // the bytes that its changes and events could take
	size           int    // the bytes that they need at most
}

// piece encodes the log after from, towards limit, as far as room bytes go,
// for a client that was complete at base.
func (p *Publisher) piece(base, from, limit uint32, room int) *piece {
	for _, c := range p.pieces {
		if c.base == base && c.from == from && c.limit == limit && (c.room == room || c.to == limit && c.size <= room) {
			return c
		}
	}
	c := p.newPiece()
	c.base, c.from, c.limit, c.room = base, from, limit, room
	c.to, c.size = p.collect(base, from, limit, room)

	d := &p.delta
	d.Left = p.log.head - c.to
	d.HasChecksum, d.Checksum = d.Left == 0 && p.round%checksumEvery == 0, p.checksum
	p.writer.Reset()
	c.Elements = d.Encode(p.writer)
	c.Bytes = append(c.Bytes[:0], p.writer.Bytes()...)
	return c
}

func (p *Publisher) newPiece() *piece {
	n := len(p.pieces)
	p.pieces = slices.Grow(p.pieces, 1)[:n+1]
	if p.pieces[n] == nil {
		p.pieces[n] = new(piece)
	}
	return p.pieces[n]
}

// collect fills p.delta, and returns the position reached and the bytes used.
func (p *Publisher) collect(base, from, limit uint32, room int) (to uint32, size int) {
	d := &p.delta
	d.From, d.Changes, d.Events, p.sorted = from, d.Changes[:0], d.Events[:0], p.sorted[:0]
	var previous uint32
	for to = from; to != limit; to++ {
		e := *p.log.at(to + 1)
		changes, events := len(d.Changes), len(d.Events)
		var cost int
		switch {
		case e.slot == entryEvent:
			d.Events = append(d.Events, p.event(to+1-from, p.events.at(e.id)))
			cost = 1 + pack.IntSize(d.Events[events].Elements()...)
		case e.slot == entryRemoval, e.slot >= 0 && p.slots[e.slot].ID == e.id && p.slots[e.slot].version == to+1:
			p.appendEntry(e, previous, base)
			cost = pack.IntSize(d.Changes[changes:]...)
		default:
			continue // empty, or replaced by a later entry
		}
		if size+cost > room {
			d.Changes, d.Events = d.Changes[:changes], d.Events[:events]
			break
		}
		size += cost
		if e.slot != entryEvent {
			previous, p.sorted = e.id, append(p.sorted, e)
		}
	}
	d.Span = to - from

	// Sorting can lengthen no id step by more than four bytes.
	if n := len(p.sorted); n <= sortUpTo && size+4*n <= room {
		slices.SortFunc(p.sorted, func(a, b entry) int { return cmp.Compare(a.id, b.id) })
		d.Changes, previous, size = d.Changes[:0], 0, size+4*n
		for _, e := range p.sorted {
			p.appendEntry(e, previous, base)
			previous = e.id
		}
	}
	return to, size
}

func (p *Publisher) appendEntry(e entry, previous, base uint32) {
	d := &p.delta
	d.Changes = append(d.Changes, int64(int32(e.id-previous)))
	if e.slot == entryRemoval {
		d.Changes = append(d.Changes, 0)
		return
	}
	s := &p.slots[e.slot]
	d.Changes = s.appendChange(d.Changes, s.since(base), p.tick)
}

func (p *Publisher) event(offset uint32, e *wire.Event) proto.Event {
	pixels := func(l fixed.Length) int64 {
		return int64(min(max(round(l, fixed.Pixel), math.MinInt32), math.MaxInt32))
	}
	return proto.Event{
		proto.EventOffset: int64(offset),
		proto.EventName:   int64(slices.Index(p.catalogue.Events, e.Name)),
		proto.EventAge:    int64(p.tick - e.Tick),
		proto.EventValue:  int64(e.Value),
		proto.EventPlayer: int64(e.Player),
		proto.EventKind:   int64(e.Kind),
		proto.EventX:      pixels(e.Pos.X),
		proto.EventY:      pixels(e.Pos.Y),
		proto.EventEntity: int64(e.Entity),
	}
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
	d := proto.Delta{From: from, Span: p.log.head - from}
	var previous uint32
	for i := range p.slots {
		if s := &p.slots[i]; s.ID != 0 {
			d.Changes = s.appendChange(append(d.Changes, int64(int32(s.ID-previous))), s.whole(), p.tick)
			previous = s.ID
		}
	}
	for n := from + 1; n != p.log.head+1; n++ {
		if e := p.log.at(n); e.slot == entryEvent {
			d.Events = append(d.Events, p.event(n-from, p.events.at(e.id)))
		}
	}
	return d
}
