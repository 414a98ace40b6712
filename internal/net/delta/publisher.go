package delta

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	logRounds     = 200     // the log reaches back this many publications: 10 s of play
	maxLog        = 1 << 20 // entries, unless one publication alone has more
	checksumEvery = 20      // publications, or fewer if they span checksumTicks
	checksumTicks = 120
)

// A Publisher holds a match's published state, and its log.
type Publisher struct {
	catalogue *wire.Catalogue
	source    seen.Source

	watch  seen.Watch
	slots  []published
	count  int // of the slots that are in use
	lines  pool[line]
	extras pool[publishedExtras]
	bullets
	crowd crowd
	ships []publishedShip

	log     ring[entry]
	events  ring[wire.Event]
	pending []wire.Event    // since the last publication
	marks   [logRounds]mark // how long the log was before each of the last publications

	round    uint32 // publications so far
	tick     uint32
	clock    int64  // tick, but it does not wrap
	elapsed  uint32 // ticks between the last two publications
	pace     fixed.Duration
	checksum uint32
	summed   uint32 // the tick of the checksum
	summing  bool   // the checksum is this publication's

	encoder encoder
	urgent  urgent
	queue   moveQueue
	// The methods that a watch reports to, bound once.
	report, reportFresh func([]seen.Entity)
	located             func(int, uint16, fixed.Vec)
}

// published says what a slot holds. Its ID is 0 in a free slot.
type published struct {
	ID      uint32
	version uint32 // the position of its latest log entry
	line    int32  // a handle, or 0 if it has a trajectory instead
	Kind    uint16
}

// A publishedShip is where a ship is at the last publication.
type publishedShip struct {
	centre fixed.Vec
	slot   int32
	player wire.PlayerID
}

// shipOf returns a player's ship, or nil.
func (p *Publisher) shipOf(player wire.PlayerID) *publishedShip {
	for i := range p.ships {
		if p.ships[i].player == player {
			return &p.ships[i]
		}
	}
	return nil
}

// An entry is one position in the log.
type entry struct {
	id   uint32 // of the entity, or the event's number
	slot int32  // or one of the constants below
}

const (
	entryRemoval = -1 - iota
	entryEvent
	entryEmpty
)

type mark struct{ log, events, turns uint32 }

// NewPublisher starts a match whose log begins after the given position.
func NewPublisher(catalogue *wire.Catalogue, source seen.Source, position uint32) *Publisher {
	p := &Publisher{catalogue: catalogue, source: source}
	p.encoder.Publisher, p.report, p.reportFresh, p.located = p, p.put, p.putFresh, p.renew
	p.watch.Drop, p.crowd.kinds = p.remove, make([]bool, len(catalogue.Kinds))
	p.Continue(position)
	return p
}

// Position returns where the log stands, for Continue.
func (p *Publisher) Position() uint32 { return p.log.head }

// Continue has a new publisher go on from another's log, for the same clients.
func (p *Publisher) Continue(position uint32) {
	p.log.tail, p.log.head = position, position
	for i := range p.marks {
		p.marks[i].log = position
	}
}

// Tick returns the tick of the last publication.
func (p *Publisher) Tick() uint32 { return p.tick }

// AddTick keeps what the next publication needs of a tick that has just been
// run: its events, and the courses that began in it.
func (p *Publisher) AddTick(tick uint32, events []wire.Event) {
	p.pending = append(p.pending, events...)
	if p.round > 0 {
		p.pace, p.watch.Tick, p.watch.Report = p.source.Pace(), p.clock+int64(tick-p.tick), p.reportFresh
		p.source.ScanFresh(&p.watch)
	}
}

// Touch takes a log position, so that clients can tell the next publication
// from the last when nothing else has changed but the mode.
func (p *Publisher) Touch() {
	p.log.push(entry{slot: entryEmpty})
	p.encoder.forget()
}

// Publish brings the published state up to the source's, which is at tick.
func (p *Publisher) Publish(tick uint32) {
	if p.round == 0 {
		p.tick, p.summed = tick, tick
	}
	p.before, p.elapsed, p.clock = p.tick, max(tick-p.tick, 1), p.clock+int64(tick-p.tick)
	p.tick, p.pace = tick, p.source.Pace()
	p.round++
	p.encoder.forget()
	p.trim()
	p.publishDirty()

	p.crowd.begin()
	p.ships, p.watch.Tick, p.watch.Report = p.ships[:0], p.clock, p.report
	p.summing = p.round%checksumEvery == 0 || tick-p.summed >= checksumTicks
	p.source.Scan(&p.watch)
	p.takeShots()
	p.publishDirty()
	if p.summing {
		p.checksum, p.summed = p.sum(), tick
	}
	for _, e := range p.pending {
		p.log.push(entry{p.events.push(e), entryEvent})
	}
	p.pending = p.pending[:0]
}

// maxEvents is the most that are kept for a client that lags. Beyond it a new state is cheaper.
const maxEvents = 28_000

// trim forgets the oldest publications.
func (p *Publisher) trim() {
	for age := uint32(0); age == 0 || age < logRounds && (p.log.len() > maxLog || p.events.len() > maxEvents); age++ {
		if m := p.marks[(p.round+age)%logRounds]; proto.After(m.log, p.log.tail) {
			p.log.tail, p.events.tail = m.log, m.events
		}
	}
	p.marks[p.round%logRounds] = mark{p.log.head, p.events.head, p.turns.head}
	if p.round > turnRounds {
		for keep := p.marks[(p.round-turnRounds)%logRounds].turns; p.turns.tail != keep; p.turns.tail++ {
			p.patterns.release(&p.turns.at(p.turns.tail + 1).packed)
		}
	}
}

// slot returns what a slot holds, after removing any other entity than id.
func (p *Publisher) slot(slot int, id uint32) *published {
	for slot >= len(p.slots) {
		p.slots = append(p.slots, published{})
	}
	s := &p.slots[slot]
	if s.ID != id && s.ID != 0 {
		p.remove(slot)
	}
	return s
}

// occupy gives a free slot to an entity, which has yet to get a line or a trajectory.
func (p *Publisher) occupy(slot int, id uint32, kind uint16) {
	p.slots[slot], p.watch.Mark(slot).ID = published{ID: id, Kind: kind}, id
	p.count++
}

func (p *Publisher) remove(slot int) {
	s := &p.slots[slot]
	p.log.push(entry{s.ID, entryRemoval})
	if s.line != 0 {
		p.dropLine(s)
	} else {
		p.patterns.release(&p.trajectories[slot].packed)
	}
	s.ID, p.watch.Marks[slot] = 0, seen.Mark{}
	p.count--
}

// put takes the entities that a scan reports.
func (p *Publisher) put(batch []seen.Entity) {
	for i := range batch {
		e := &batch[i]
		if p.keepLine(e) {
			continue
		}
		if s := p.slot(e.Slot, e.ID); e.Course == nil && e.Velocity == nil || !p.putBullet(s, e) {
			p.putLine(s, e)
		}
	}
}
