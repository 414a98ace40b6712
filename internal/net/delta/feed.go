package delta

import (
	"math"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

const (
	// MaxPieces is the most datagrams in one snapshot. It is below what a
	// WebTransport receiver queues.
	MaxPieces = 24
	// pieceRoom is the bytes of changes and events that fit in a datagram.
	pieceRoom = proto.MaxDatagram - proto.SnapshotOverhead
	// minRoom fits any one entry, and an ordinary cycle's changes.
	minRoom = 400
)

// A Feed is what the server knows of one client's view. Its zero value must
// be given a match with Start.
type Feed struct {
	source   *Publisher
	complete uint32
	covered  coverage
	states   uint32 // sent on this connection
	stale    bool   // the client needs a state
	waiting  bool   // for the client to say that it has the last one
	cursor   uint32 // where the last snapshot stopped
	passed   int    // snapshots since the cursor last went back
	pieces   []proto.Piece
}

// Start moves the client to a match of which it has nothing.
func (f *Feed) Start(source *Publisher) {
	f.source, f.stale, f.waiting = source, true, false
	f.covered.reset(source.log.head)
}

// Reconnect moves the client to a new connection. It keeps its events.
func (f *Feed) Reconnect() { f.states, f.stale, f.waiting = 0, true, false }

// Resync notes that the client has asked for a state.
func (f *Feed) Resync() { f.stale = true }

// Ack notes what the client has covered. A claim that cannot be true is ignored.
func (f *Feed) Ack(a *proto.Ack) {
	head := f.source.log.head
	if a.States != f.states || f.states == 0 || a.Complete-f.complete > head-f.complete {
		return
	}
	left := head - a.Complete
	for _, n := range a.Have {
		if n > left {
			return
		}
		left -= n
	}
	f.complete, f.waiting = a.Complete, false
	f.covered.add(span{f.covered.through, a.Complete})
	at := a.Complete
	for i, n := range a.Have {
		if i%2 == 0 && (i == 0 || len(f.covered.beyond) < maxSpans) {
			f.covered.add(span{at, at + n})
		}
		at += n
	}
}

// State returns the whole state if that is what the client needs now. It must
// then be sent reliably. There is never more than one on its way.
func (f *Feed) State() (proto.Delta, bool) {
	if f.waiting || !f.stale && !proto.After(f.source.log.tail, f.covered.through) {
		return proto.Delta{}, false
	}
	d := f.source.state(f.covered.through)
	f.states++
	f.stale, f.waiting = false, true
	// The coverage stays until the acknowledgement, so that no event is lost
	// if the connection goes first.
	f.complete, f.cursor = d.Head(), d.Head()
	return d, true
}

// Pieces returns the next snapshot, in as many datagrams as it needs and
// budget bytes allow, and whether it is one piece that leaves the client
// complete. What does not fit is sent by later snapshots, which go back to
// repeat what is unacknowledged after patience of them. The result is valid
// until the next call or publication.
func (f *Feed) Pieces(budget, patience int) (pieces []proto.Piece, whole bool) {
	p, head := f.source, f.source.log.head
	f.pieces = f.pieces[:0]
	if f.waiting || f.stale || proto.After(p.log.tail, f.covered.through) {
		return append(f.pieces, p.piece(head, head, head, minRoom).Piece), false
	}
	if f.passed++; f.passed > patience || f.covered.gap(f.cursor, head).from == head {
		f.cursor, f.passed = f.covered.through, 0
	}
	for {
		gap := f.covered.gap(f.cursor, head)
		c := p.piece(f.complete, gap.from, gap.to, min(max(budget, minRoom), pieceRoom))
		f.pieces, f.cursor = append(f.pieces, c.Piece), c.to
		budget -= len(c.Bytes)
		if f.covered.gap(c.to, head).from == head {
			f.cursor, f.passed = f.covered.through, 0
			return f.pieces, len(f.pieces) == 1 && c.from == f.covered.through
		}
		if budget < minRoom || len(f.pieces) == MaxPieces {
			return f.pieces, false
		}
	}
}

// Reliable returns all that the client lacks as one piece of any size, and
// counts it as received. It is for a client that is sent nothing but streams.
func (f *Feed) Reliable() proto.Piece {
	head := f.source.log.head
	c := f.source.piece(f.complete, f.complete, head, math.MaxInt32)
	f.complete, f.waiting = head, false
	f.covered.reset(head)
	return c.Piece
}
