package delta

// Dead reckoning: a feed knows the course on which its client has each loose
// entity. It sends a new one when that is off by more than the entity's
// tolerance, nearest and most wrong first, for as far as the budget goes. A move
// is sent once, and again only if the client reports its section missing.

import (
	"math"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	// A crowd may take crowdAllowance bytes of a snapshot, which is two datagrams
	// and under 40 KB/s, and a byte more for each entity beyond largeCrowd.
	crowdAllowance = 1880
	largeCrowd     = 1000
	maxAllowance   = 12 * pieceRoom
	// minMoveRoom is the fewest bytes that are worth a section of moves.
	minMoveRoom = 150
	// nearBoost multiplies the priority of what is near the client's ship, or for a
	// spectator any ship. Priorities go by the square of the error.
	nearBoost = 256
	// A client is starved if more moves are due than starvedRounds snapshots carry. It
	// then gets lasting ones, but for what is within starvedRadius pixels of its ship.
	starvedRounds = 20
	starvedRadius = 100
	// lookAhead is the ticks for which a near entity is drawn from one snapshot.
	lookAhead = proto.TicksPerCycle
	// For waryRounds snapshots after a loss, a move near the client's ship is
	// followed by waryRepeats more, so that it need not wait a round trip for one.
	waryRounds     = 100
	waryRepeats    = 2
	repeatPriority = 16
)

// A reckoning is what a feed knows of the loose entities in its client's view.
type reckoning struct {
	beliefs []belief // in the order of the crowd's movers
	// Sections of moves are numbered. Those up to settled have been acknowledged or
	// given up, and those up to expiring will be given up when the wait is over.
	sent, settled, expiring uint32
	waited                  int // snapshots
	wary                    int // snapshots to come
	wanted, carried         int // moves, in the last snapshot
}

// A belief is the move that a client is taken to have of a mover.
type belief struct {
	move
	tick   uint32
	since  uint32 // the mover's
	number uint32 // of the section that it was sent in
	// doubt counts the snapshots since it became likely that the client has another move.
	doubt   uint16
	repeats uint8 // moves to be sent, needed or not, while it is near and this one is unacknowledged
	// early says that the client may lack the entity, or get a move for it from the log.
	early bool
}

// reset notes that the client is sent a state, which has a move for every mover.
func (r *reckoning) reset(p *Publisher) {
	r.beliefs, r.settled, r.expiring = r.beliefs[:0], r.sent, r.sent
	for i := range p.crowd.items {
		m := &p.crowd.items[i]
		r.beliefs = append(r.beliefs, belief{move: m.move(p.elapsed), tick: p.tick, since: m.since, number: r.settled})
	}
}

// settle takes word of the sections up to newest, and doubts the moves of those
// that are missing. Any that is too old for the acknowledgement to tell of is.
func (r *reckoning) settle(a proto.MovesAck) {
	fresh := a.Newest - r.settled
	if fresh == 0 || fresh > r.sent-r.settled {
		return
	}
	r.settled = a.Newest
	if fresh <= 33 && a.Missing&(1<<(fresh-1)-1) == 0 {
		return
	}
	r.doubt(func(number uint32) bool {
		age := a.Newest - number
		return 0 < age && age < fresh && (age > 32 || a.Missing>>(age-1)&1 != 0)
	})
}

// expire gives up the sections of which there has been no word for patience snapshots or more.
func (r *reckoning) expire(patience int) {
	if r.waited++; r.waited <= patience {
		return
	}
	if proto.After(r.expiring, r.settled) {
		r.doubt(func(number uint32) bool { return proto.After(number, r.settled) && !proto.After(number, r.expiring) })
		r.settled = r.expiring
	}
	r.expiring, r.waited = r.sent, 0
}

func (r *reckoning) doubt(lost func(number uint32) bool) {
	r.wary = waryRounds
	for i := range r.beliefs {
		if b := &r.beliefs[i]; b.doubt == 0 && lost(b.number) {
			b.doubt = 1
		}
	}
}

// squaredError returns how far the belief is off at a tick, in pixels: by its
// place, by where its step leads if it is near, or by what its angle does to its edge.
func (b *belief) squaredError(m *mover, tick uint32, near bool) float32 {
	pos, step := b.after(int32(tick - b.tick))
	off, drift := pos.Sub(m.pos), step.Sub(m.step)
	x, y := pixels(off.X), pixels(off.Y)
	worst := x*x + y*y
	if near {
		x, y = x+pixels(drift.X)*lookAhead, y+pixels(drift.Y)*lookAhead
		worst = max(worst, x*x+y*y)
	}
	if lag := int8(m.angle - uint8(b.columns[moveAngle])); lag != 0 {
		edge := float32(lag) * max(m.halfX, m.halfY) * (2 * math.Pi / 256)
		worst = max(worst, edge*edge)
	}
	return worst
}

// A moveQueue holds the movers that are due for one client. A publisher's feeds take turns with it.
type moveQueue struct {
	due, sorted []dueMove
	keys, spare []uint64
	moves       []move
}

type dueMove struct {
	index   int32 // of the mover
	rank    uint8 // 0 goes first
	repeats uint8 // to follow it
	lasting bool
}

const ranks = 64

// rankOf gives two ranks to each doubling of a priority, which is 1 or more. A
// float's exponent and first bit are its logarithm to that precision.
func rankOf(priority float32) uint8 {
	return uint8(ranks - 1 - min((math.Float32bits(priority)-math.Float32bits(1))>>22, ranks-1))
}

// due returns the movers that a client has too far off, the most pressing first.
// The client was last complete at a log position, and flies a player's ship.
func (r *reckoning) due(p *Publisher, complete uint32, player wire.PlayerID) []dueMove {
	p.rateCrowd()
	q, movers, own := &p.queue, p.crowd.items, p.shipOf(player)
	r.beliefs = append(r.beliefs, make([]belief, len(movers)-len(r.beliefs))...)
	r.wary, q.due = max(r.wary-1, 0), q.due[:0]
	starved, radius := r.wanted > starvedRounds*r.carried, float32(nearRadius)
	if starved {
		radius = starvedRadius
	}
	var starts [ranks + 1]int32
	for i := range movers {
		m, b := &movers[i], &r.beliefs[i]
		switch {
		case m.id == 0:
			continue
		case b.id != m.id || b.since != m.since: // the log brings the first move
			*b = belief{move: m.move(p.elapsed), tick: p.tick, since: m.since, number: r.settled, early: true}
			continue
		case b.early && !proto.After(m.since, complete):
			b.early, b.doubt = false, max(b.doubt, 1)
		}
		near := m.tolerance == nearTolerance && (own == nil || m.squaredDistance(own) <= radius*radius)
		priority := b.squaredError(m, p.tick, near) / (m.tolerance * m.tolerance)
		if b.doubt > 0 {
			priority += float32(b.doubt) * float32(b.doubt)
			b.doubt = min(b.doubt+1, math.MaxInt16)
		}
		var repeats uint8
		switch {
		case priority >= 1:
			if near {
				priority *= nearBoost
			}
			if r.wary > 0 {
				repeats = waryRepeats
			}
		case near && b.repeats > 0 && proto.After(b.number, r.settled):
			priority, repeats = repeatPriority, b.repeats-1
		default:
			continue
		}
		rank := rankOf(priority)
		q.due = append(q.due, dueMove{int32(i), rank, repeats, starved && !near})
		starts[rank+1]++
	}
	for rank := range ranks {
		starts[rank+1] += starts[rank]
	}
	q.sorted = slices.Grow(q.sorted[:0], len(q.due))[:len(q.due)]
	for _, d := range q.due {
		q.sorted[starts[d.rank]] = d
		starts[d.rank]++
	}
	r.wanted, r.carried = len(q.due), 0
	return q.sorted
}

// send adds as many of the due moves to the encoder's delta as fit in room bytes,
// and returns the rest and the bytes that it took.
func (r *reckoning) send(c *encoder, due []dueMove, room int) (rest []dueMove, size int) {
	number := max(r.sent+1, 1)
	n, size := c.addMoves(number, due, room)
	r.sent, r.carried = number, r.carried+n
	for i, key := range c.queue.keys {
		d := due[uint32(key)]
		b := &r.beliefs[d.index]
		b.move, b.tick, b.number, b.doubt, b.repeats = c.queue.moves[i], c.tick, number, 0, d.repeats
	}
	return due[n:], size
}
