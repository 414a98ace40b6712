package delta

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	// MaxPieces is the most datagrams in one snapshot. It is below what a
	// WebTransport receiver queues.
	MaxPieces = 24
	// pieceRoom is the bytes of changes and events that fit in a datagram.
	pieceRoom = proto.MaxDatagram - proto.SnapshotOverhead
	// minRoom fits one entry but for the oddest, and an ordinary cycle's changes.
	minRoom = 400
	// urgentPieces is the most of a snapshot's pieces that go to what is urgent.
	urgentPieces = 6
	// crowdPieces is how many of them the log leaves to a crowd.
	crowdPieces = 4
)

// A Feed is what the server knows of one client's view. Its zero value must
// be given a match with Start.
type Feed struct {
	// Player is whose ship the client flies, or 0. What is near it goes first.
	Player wire.PlayerID

	source    *Publisher
	complete  uint32
	covered   coverage
	states    uint32 // sent on this connection
	stale     bool   // the client needs a state
	waiting   bool   // for the client to say that it has the last one
	cursor    uint32 // where the last snapshot stopped
	passed    int    // snapshots since the cursor last went back
	ranges    []*piece
	pieces    []proto.Piece
	reckoning reckoning
}

// Start moves the client to a match of which it has nothing.
func (f *Feed) Start(source *Publisher) {
	f.source, f.stale, f.waiting = source, true, false
	f.covered.reset(f.source.log.head)
}

// Connect moves the client to a new connection. It keeps its events.
func (f *Feed) Connect() { f.states, f.stale, f.waiting = 0, true, false }

// Exact says whether a ship's published position is exactly pos.
func (f *Feed) Exact(id uint32, pos fixed.Vec) bool { return f.source.exact(id, pos) }

// Published appends the state that the client is being brought to.
func (f *Feed) Published(dst []wire.Entity) []wire.Entity { return f.source.entities(dst) }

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
	f.reckoning.settle(a.Moves)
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
	p := f.source
	if f.waiting || !f.stale && !proto.After(p.log.tail, f.covered.through) {
		return proto.Delta{}, false
	}
	d := p.state(f.covered.through)
	f.states++
	f.reckoning.reset(p)
	f.stale, f.waiting = false, true
	// The coverage stays until the acknowledgement, so that no event is lost
	// if the connection goes first.
	f.complete, f.cursor = d.Head(), d.Head()
	return d, true
}

// Pieces returns the next snapshot, in as many datagrams as it needs and
// budget bytes allow, and whether it is one piece that leaves the client
// complete. What does not fit is sent by later snapshots, which go back to
// repeat what is unacknowledged after patience of them; meanwhile the ships and
// what is near them go first. A crowd's moves have what the log leaves, and it
// leaves them a third of a small budget. The result is valid until the next call or publication.
func (f *Feed) Pieces(budget, patience int) (pieces []proto.Piece, whole bool) {
	p := f.source
	head := p.log.head
	f.pieces, f.ranges = f.pieces[:0], f.ranges[:0]
	if f.waiting || f.stale || proto.After(p.log.tail, f.covered.through) {
		f.pieces = append(f.pieces, p.encoder.piece(head, head, head, minRoom).Piece)
		return f.pieces, false
	}
	f.passed++
	if f.passed > patience || f.covered.gap(f.cursor, head).from == head {
		f.cursor, f.passed = f.covered.through, 0
	}
	forLog, most, crowded := budget, MaxPieces, p.crowd.len() > 0 && budget > 0
	if crowded {
		forLog, most = budget-min(budget/3, crowdAllowance), MaxPieces-crowdPieces
	}
	left, done := forLog, false
	for !done && (len(f.ranges) == 0 || left >= minRoom && len(f.ranges) < most) {
		gap := f.covered.gap(f.cursor, head)
		c := p.encoder.piece(f.complete, gap.from, gap.to, min(max(left, minRoom), pieceRoom))
		f.ranges, f.cursor, left = append(f.ranges, c), c.to, left-len(c.Bytes)
		done = f.covered.gap(c.to, head).from == head
	}
	if done {
		f.cursor, f.passed = f.covered.through, 0
	} else if budget > 0 {
		f.putUrgentFirst(p, forLog-left, most)
	}
	for _, c := range f.ranges {
		f.pieces = append(f.pieces, c.Piece)
	}
	if crowded {
		f.addMoves(budget, patience)
	}
	return f.pieces, done && len(f.pieces) == 1 && f.ranges[0].from == f.covered.through
}

// putUrgentFirst gives up to a third of a snapshot of the given size to the
// ships and what is near them, at the cost of its last ranges.
func (f *Feed) putUrgentFirst(p *Publisher, size, most int) {
	p.urgent.update(p)
	spent := 0
	for next := 0; next < len(p.urgent.near) && len(f.pieces) < urgentPieces && (spent == 0 || size/3-spent >= minRoom); {
		var c *piece
		c, next = p.encoder.urgentPiece(f.complete, &f.covered, next, min(max(size/3-spent, minRoom/2), pieceRoom))
		f.pieces, spent = append(f.pieces, c.Piece), spent+len(c.Bytes)
	}
	for n := len(f.ranges); n > 1 && (spent > minRoom/2 || n+len(f.pieces) > most); n-- {
		last := f.ranges[n-1]
		f.ranges, f.cursor, spent = f.ranges[:n-1], last.from, spent-len(last.Bytes)
	}
}

// addMoves gives what is left of a snapshot's budget to the moves that are due.
// The first go in the room that the last range has left in its datagram.
func (f *Feed) addMoves(budget, patience int) {
	p, r, c := f.source, &f.reckoning, &f.source.encoder
	r.expire(patience + 1)
	due, spent := r.due(p, f.complete, f.Player), 0
	for _, piece := range f.pieces {
		spent += len(piece.Bytes)
	}
	allowance := min(crowdAllowance+max(p.crowd.len()-largeCrowd, 0), maxAllowance)
	left := max(min(budget-spent, max(allowance-spent, allowance*3/4)), minMoveRoom)
	var size int
	if last := f.ranges[len(f.ranges)-1]; len(due) > 0 && pieceRoom-last.size >= minMoveRoom {
		if room := min(pieceRoom-c.reopen(last), left); room >= minMoveRoom {
			due, size = r.send(c, due, room)
			f.pieces[len(f.pieces)-1], left = c.encode(true).Piece, left-size
		}
	}
	for ; len(due) > 0 && left >= minMoveRoom && len(f.pieces) < MaxPieces; left -= size {
		c.begin(p.log.head)
		due, size = r.send(c, due, min(left, pieceRoom))
		f.pieces = append(f.pieces, c.encode(false).Piece)
	}
}

// Reliable returns all that the client lacks as one piece of any size, and
// counts it as received. It is for a client that is sent nothing but streams.
// Such a client gets no moves, so from now on its publisher lets nothing be loose.
func (f *Feed) Reliable() proto.Piece {
	p := f.source
	head := p.log.head
	p.crowd.forbidden = true
	c := p.encoder.piece(f.complete, f.complete, head, math.MaxInt32)
	f.complete, f.waiting = head, false
	f.covered.reset(head)
	return c.Piece
}
