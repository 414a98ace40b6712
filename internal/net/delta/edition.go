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

// An edition is a match's published state in one form, and its log.
type edition struct {
	catalogue *wire.Catalogue
	source    seen.Source
	form      Form
	needed    uint32 // the publisher's round in which a client last used it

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

	fetched uint32 // keeps the reads of fetch from being optimised away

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

func newEdition(catalogue *wire.Catalogue, source seen.Source, form Form, position uint32) *edition {
	p := &edition{catalogue: catalogue, source: source, form: form}
	p.encoder.edition, p.report, p.reportFresh, p.reportUnchanged = p, p.put, p.note, p.renew
	p.watch.Expect = p.fetch
	p.log.tail, p.log.head = position, position
	for i := range p.marks {
		p.marks[i].log = position
	}
	return p
}

func (p *edition) addTick(tick uint32, events []wire.Event) {
	p.pending = append(p.pending, events...)
	if p.form == Courses && p.round > 0 {
		p.pace, p.watch.Tick, p.watch.Report = p.source.Pace(), p.clock+int64(tick-p.tick), p.reportFresh
		p.source.ScanFresh(&p.watch)
	}
}

func (p *edition) publish(tick uint32) {
	if p.round == 0 {
		p.tick, p.summed = tick, tick
	}
	p.before, p.elapsed, p.clock = p.tick, max(tick-p.tick, 1), p.clock+int64(tick-p.tick)
	p.tick, p.pace = tick, p.source.Pace()
	p.round++
	p.encoder.forget()
	p.trim()
	p.takeSightings()

	p.watch.Tick, p.watch.Report, p.watch.Unchanged = p.clock, p.report, nil
	p.summing = p.round%checksumEvery == 0 || tick-p.summed >= checksumTicks
	if p.summing {
		p.watch.Unchanged = p.reportUnchanged
	}
	p.watch.Scan(p.source)
	p.takeShots()
	p.takeSightings()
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
func (p *edition) trim() {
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

// fetch brings a slot's record into the cache.
func (p *edition) fetch(slot int) {
	if slot < len(p.slots) && slot < len(p.watch.Marks) {
		s := &p.slots[slot]
		p.fetched += s.ID + s.version + s.calm + p.watch.Marks[slot].Scan
	}
}

// slot returns the record in a slot, after removing any other than id's.
func (p *edition) slot(slot int, id uint32) *published {
	for slot >= len(p.slots) {
		p.slots = append(p.slots, published{})
	}
	s := &p.slots[slot]
	if s.ID != id && s.ID != 0 {
		p.remove(slot)
	}
	return s
}

func (p *edition) remove(slot int) {
	s := &p.slots[slot]
	p.log.push(entry{s.ID, entryRemoval})
	p.extras.drop(&s.extras)
	p.flights.drop(&s.flight)
	s.ID, p.watch.Marks[slot].Print = 0, 0
	p.count--
}

// put takes an entity that a scan reports.
func (p *edition) put(e *seen.Entity) {
	s := p.slot(e.Slot, e.ID)
	if p.form == Lines {
		e.Extras = nil
	} else if (e.Course != nil || e.Velocity != nil) && p.putBullet(s, e) {
		return
	}
	p.putLine(s, e)
}

func (p *edition) sum() (sum uint32) {
	for i := range p.slots {
		switch s := &p.slots[i]; {
		case s.ID == 0:
		case s.flight != 0:
			f := &p.flights.at(s.flight).flight
			f.advance(p.tick) // if it has just changed course
			sum += f.hash()
		default:
			sum += s.hash(p.tick, p.extras.at(s.extras).all())
		}
	}
	return sum
}

// exact says whether the published position of a ship is exactly pos.
func (p *edition) exact(id uint32, pos fixed.Vec) bool {
	for i := range p.slots { // ships are mostly first
		if s := &p.slots[i]; s.ID == id {
			return s.at(p.tick) == pos
		}
	}
	return false
}

// entities appends the published state to dst.
func (p *edition) entities(dst []wire.Entity) []wire.Entity {
	for i := range p.slots {
		s := &p.slots[i]
		if s.ID == 0 {
			continue
		}
		var e *wire.Entity
		dst, e = seen.Append(dst)
		if kind := &p.catalogue.Kinds[s.Kind]; s.flight != 0 {
			f := p.flights.at(s.flight).flight
			f.advance(p.tick)
			f.expand(e, kind)
		} else {
			fields := s.fields(p.tick)
			fields.Expand(e, p.extras.at(s.extras).all(), kind.Size)
		}
	}
	return dst
}
