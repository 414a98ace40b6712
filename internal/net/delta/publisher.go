package delta

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/internal/net/proto"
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
	extras pool[publishedExtras]
	bullets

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

	prefetched uint32 // keeps the reads of prefetch from being optimised away

	encoder encoder
	urgent  urgent
	// The methods that a watch reports to, bound once.
	report, reportFresh func(*seen.Entity)
	reportUnchanged     func(int, fixed.Vec)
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
	p.encoder.Publisher, p.report, p.reportFresh, p.reportUnchanged = p, p.put, p.putFresh, p.renew
	p.watch.Prefetch = p.prefetch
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

	p.watch.Tick, p.watch.Report, p.watch.Unchanged = p.clock, p.report, nil
	p.summing = p.round%checksumEvery == 0 || tick-p.summed >= checksumTicks
	if p.summing {
		p.watch.Unchanged = p.reportUnchanged
	}
	p.watch.Scan(p.source)
	p.takeShots()
	p.publishDirty()
	for slot := 0; p.count > p.watch.Visits; slot++ {
		if p.watch.Marks[slot].Scan != p.watch.Scans && slot < len(p.slots) && p.slots[slot].ID != 0 {
			p.remove(slot)
		}
	}
	if p.summing {
		p.checksum, p.summed = p.sum(), tick
	}
	for _, e := range p.pending {
		p.log.push(entry{p.events.push(e), entryEvent})
	}
	p.pending = p.pending[:0]
}

// trim forgets the oldest publications.
func (p *Publisher) trim() {
	for age := uint32(0); age == 0 || age < logRounds && p.log.len() > maxLog; age++ {
		if m := p.marks[(p.round+age)%logRounds]; proto.After(m.log, p.log.tail) {
			p.log.tail, p.events.tail = m.log, m.events
		}
	}
	p.marks[p.round%logRounds] = mark{p.log.head, p.events.head, p.turns.head}
	if p.round > turnRounds {
		p.turns.tail = p.marks[(p.round-turnRounds)%logRounds].turns
	}
}

// prefetch brings a slot's record into the processor's cache. Go has no
// instruction for that, so it reads a word from each cache line.
func (p *Publisher) prefetch(slot int) {
	if slot < len(p.slots) && slot < len(p.watch.Marks) {
		s := &p.slots[slot]
		p.prefetched += s.ID + s.version + s.steadySince + p.watch.Marks[slot].Scan
	}
}

// slot returns the record in a slot, after removing any other than id's.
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

func (p *Publisher) remove(slot int) {
	s := &p.slots[slot]
	p.log.push(entry{s.ID, entryRemoval})
	p.extras.drop(&s.extras)
	p.trajectories.drop(&s.trajectory)
	s.ID, p.watch.Marks[slot].Print = 0, 0
	p.count--
}

// put takes an entity that a scan reports.
func (p *Publisher) put(e *seen.Entity) {
	s := p.slot(e.Slot, e.ID)
	if (e.Course != nil || e.Velocity != nil) && p.putBullet(s, e) {
		return
	}
	p.putLine(s, e)
}
